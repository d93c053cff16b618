# Makes bash mark its commands (OSC 133). Read once, before the first prompt.
export -n PROMPT_COMMAND
_ttt_hidden_flag=$TTT_HIDDEN_FLAG
unset HISTFILE MAIL MAILPATH TTT_HIDDEN_FLAG
_ttt_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
PROMPT_COMMAND='printf "\e]133;ended;%s\a" $?; { _ttt_forget; } 2> /dev/null'
_ttt_entry=

# The history is off, but a tape may switch it on. What a hidden `history -s` adds stays.
_ttt_forget() {
    if [[ ${_ttt_entry-} && -e $_ttt_hidden_flag && $(builtin history) == *"$_ttt_entry"* ]]; then
        [[ $_ttt_entry =~ [0-9]+ ]] && builtin history -d "$BASH_REMATCH"
    fi
    _ttt_entry=
    [[ ! -o history ]] || unset _ttt_entry
}

command_not_found_handle() {
    # A script that silences the message is only asking whether the command is there.
    [[ /dev/stderr -ef /dev/null ]] || printf '\e]133;missing;%s\a' "${1//[[:cntrl:]]/}" > /dev/tty
    printf 'bash: %s: command not found\n' "$1" >&2
    return 127
}

# A missing path calls no handler, so its status counts: in the typed line, as a script may only ask.
# File 3 is the line's standard error. The last argument keeps `$_` as it was.
_ttt_failed() {
    [[ $1 != 127 || ${#FUNCNAME[@]} != 1 || $2 == */dev/null* || /dev/fd/3 -ef /dev/null ]] ||
        printf '\e]133;missing\a' > /dev/tty
}
trap '{ _ttt_failed $? "$BASH_COMMAND" "$_"; } 3>&2 2> /dev/null' ERR

if ((_ttt_version < 404)); then
    . "${BASH_SOURCE%/*}/old_bash.sh"
else
    # The subscripts print nothing. One notes the newest entry of the history, if that is on, and
    # the other makes PIPESTATUS a list: see shells.py.
    declare -A _ttt_nothing=()
    PS0='\e]133;started\a${_ttt_nothing[x${_ttt_entry=$(builtin history 1)}]-}'
    PS0+='${_ttt_nothing[$((PIPESTATUS[0] += 0))]-}'
fi
# From 5.1 it is a list, so a tape that sets its own replaces only the first entry.
((_ttt_version < 501)) || PROMPT_COMMAND=('' "$PROMPT_COMMAND")
