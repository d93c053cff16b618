# Gives fish the prompt of a tape, and makes it mark its commands (OSC 133).
set -g fish_greeting
set -g _ttt_hidden_flag $TTT_HIDDEN_FLAG
set -e TTT_HIDDEN_FLAG

function fish_prompt
    set_color 5B56E0
    echo -n '> '
    set_color normal
end

function _ttt_started --on-event fish_preexec
    # fish would suggest a hidden command later, when a line begins in the same way.
    if test -e "$_ttt_hidden_flag"
        builtin history delete --exact --case-sensitive -- "$argv"
    end
    printf '\e]133;started;%s\a' (string replace -ra '[[:cntrl:]]' ' ' -- "$argv")
end

function _ttt_ended --on-event fish_postexec
    printf '\e]133;ended;%s\a' $status
end

function fish_command_not_found
    printf '\e]133;missing;%s\a' (string replace -ra '[[:cntrl:]]' '' -- $argv[1]) > /dev/tty
    printf 'fish: Unknown command: %s\n' (string escape -- $argv[1]) >&2
end
