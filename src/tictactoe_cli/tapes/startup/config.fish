# Gives fish the prompt of a tape, and makes it mark its commands (OSC 133).
set -g fish_greeting

function fish_prompt
    set_color 5B56E0
    echo -n '> '
    set_color normal
end

function _ttt_started --on-event fish_preexec
    printf '\e]133;started;%s\a' (string replace -ra '[[:cntrl:]]' ' ' -- "$argv")
end

function _ttt_ended --on-event fish_postexec
    printf '\e]133;ended;%s\a' $status
end

function fish_command_not_found
    printf '\e]133;missing;%s\a' (string replace -ra '[[:cntrl:]]' '' -- $argv[1]) > /dev/tty
    printf 'fish: Unknown command: %s\n' (string escape -- $argv[1]) >&2
end
