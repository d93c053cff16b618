# Sets the stage for the tape in README.md: a scratch folder, a prompt, and a cat that colours tapes.
stage=$(mktemp -d) || exit
trap 'rm -r "$stage"' EXIT
cp examples/tapes/game.tape "$stage" && cd "$stage" || exit

PS1='\n\[\e[1;35m\]>\[\e[0m\] '

cat() {
    sed -E -e $'s/ ([0-9.]+s?)$/ \e[33m\\1\e[0m/' -e $'s/(".*"|\\/.*\\/)/\e[32m&\e[0m/' \
        -e $'s/^[A-Za-z+]+/  \e[1;34m&\e[0m/' "$@"
}

# This ttt runs under another one, which its summary would mention. A user's does not.
ttt() {
    if [ "$1" = tape ]; then command ttt "$@" 2>&1 | sed 's/ for Python only.*//'; else command ttt "$@"; fi
}

clear
