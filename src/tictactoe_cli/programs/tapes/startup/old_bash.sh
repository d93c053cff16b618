# A bash before 4.4, as on macOS, has no PS0. A trap before each simple command takes its place.
_ttt_mark_end=$PROMPT_COMMAND
# The trap would change it. So it stays empty, as it does if the first prompt makes it.
unset PIPESTATUS

# Only a prompt can tell the number of the line, and PS4 is one that we can have expanded.
_ttt_read_number() {
    local PS4='$((_ttt_number = \#))' options=$-
    set -x
    :
    [[ $options == *x* ]] || set +x
}

_ttt_before_command() {
    local before=$_ttt_number name=${1%% *} text=
    _ttt_read_number
    if ((_ttt_number != before)); then
        # A subshell runs no trap. A line that has nothing else is marked only at its end.
        [[ $1 != *'133;ended'* ]] || text=…
        printf '\e]133;started;%s\a' "$text" > /dev/tty
        : "${_ttt_entry=$(builtin history 1)}"
    fi
    # Before 4.0, nothing calls command_not_found_handle. File 3 is the command's standard error.
    if ((_ttt_version < 400)) && [[ $name != *[![:alnum:]_.+-]* ]] && ! type -- "$name" >&2; then
        [[ $1 == *'>'*/dev/null* || /dev/fd/3 -ef /dev/null ]] ||
            printf '\e]133;missing;%s\a' "$name" > /dev/tty
    fi
    [[ ${PROMPT_COMMAND-} == *"$_ttt_mark_end"* ]] ||
        PROMPT_COMMAND=$_ttt_mark_end$'\n'${PROMPT_COMMAND-}
}

{ _ttt_read_number; } 2> /dev/null
# The last argument keeps `$_` as it was.
trap '{ _ttt_before_command "$BASH_COMMAND" "$_"; } 3>&2 2> /dev/null' DEBUG
