# Makes zsh mark its commands (OSC 133), and read no other start-up file.
unsetopt rcs
_ttt_hidden_flag=$TTT_HIDDEN_FLAG
unset ZDOTDIR HISTFILE TTT_HIDDEN_FLAG

_ttt_started() { _ttt_line=$1; printf '\e]133;started;%s\a' "${1//[[:cntrl:]]/ }" }
_ttt_ended() { printf '\e]133;ended;%s\a' $? }
# A line that this hook refuses can still be recalled once. So a hidden one gets a list of its own,
# which zsh throws away after the hook.
_ttt_add_history() { [[ ! -e $_ttt_hidden_flag ]] || fc -p }
zshaddhistory_functions=(_ttt_add_history)
preexec_functions=(_ttt_started)
precmd_functions=(_ttt_ended)

command_not_found_handler() {
    # A script that silences the message is only asking whether the command is there.
    [[ /dev/stderr -ef /dev/null ]] || printf '\e]133;missing;%s\a' "${1//[[:cntrl:]]/}" > /dev/tty
    printf 'zsh: command not found: %s\n' "$1" >&2
    return 127
}

# A missing path calls no handler, so its status counts: in the typed line, as a script may only ask.
_ttt_failed() {
    [[ $1 != 127 || $#funcstack != 1 || $_ttt_line == */dev/null* ]] ||
        printf '\e]133;missing\a' > /dev/tty
}
trap '{ _ttt_failed $? "$_" } 2> /dev/null' ZERR
