# Makes bash mark its commands (OSC 133). Read once, before the first prompt.
export -n PROMPT_COMMAND
PROMPT_COMMAND='printf "\e]133;ended;%s\a" $?'
# From 5.1 it is a list, so a tape that sets its own replaces only the first entry.
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 501)) || PROMPT_COMMAND=('' "$PROMPT_COMMAND")
PS0='\e]133;started\a'
# Before 4.4, as on macOS, bash cannot tell when a command starts.
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) ||
    PROMPT_COMMAND='printf "\e]133;started;…\a\e]133;ended;%s\a" $?'
unset HISTFILE MAIL MAILPATH

command_not_found_handle() {
    # A script that silences the message is only asking whether the command is there.
    [[ /dev/stderr -ef /dev/null ]] || printf '\e]133;missing;%s\a' "${1//[[:cntrl:]]/}" > /dev/tty
    printf 'bash: %s: command not found\n' "$1" >&2
    return 127
}
