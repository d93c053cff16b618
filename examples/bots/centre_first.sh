# Prints the first free cell of the centre, the corners and the edges. $1 is the board.
for choice in 5:B2 1:A1 3:C1 7:A3 9:C3 2:B1 4:A2 6:C2 8:B3; do
    if [ "$(echo "$1" | cut -c "${choice%:*}")" = . ]; then
        echo "${choice#*:}"
        exit
    fi
done
