# Makes bash mark its commands (OSC 133). Read once, before the first prompt.
export -n PROMPT_COMMAND
PROMPT_COMMAND='printf "\e]133;D;%s\a" $?'
PS0='\e]133;C\a'
unset HISTFILE MAIL MAILPATH

command_not_found_handle() {
    printf '\e]133;X;%s\a' "${1//[[:cntrl:]]/}" > /dev/tty
    printf 'bash: %s: command not found\n' "$1" >&2
    return 127
}
