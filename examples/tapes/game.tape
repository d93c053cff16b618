Output game.gif
Output game.cast
Set Height 900

Type "ttt play --board XO./.X./..O --ending fireworks"
Enter
Sleep 1s
Type "a3"
Sleep 1.5s
Type "c1"
Wait+Screen /rematch/
Sleep 2s
Hide
Type "q"
