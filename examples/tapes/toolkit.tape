# The second picture of the README: a tape that runs a tape. `make demo` runs this.
Output out/toolkit.gif
Require ttt
Set Width 880
Set Height 760
Set FontSize 16
Set Padding 12
Set Margin 28
Set MarginFill "#7c6cf0"
Set BorderRadius 12
Set WindowBar Colorful
Set WindowBarSize 40
Set Theme "Catppuccin Mocha"
Set TypingSpeed 35ms
Set WaitTimeout 2m
Set Framerate 20

Hide
Type "source examples/tapes/toolkit.sh" Enter
Wait
Show

Caption "A tape says what to type"
Type "cat game.tape" Sleep 200ms Enter
Sleep 2.5s

Caption "ttt runs it, with no browser and no waiting"
Type "ttt tape --virtual-time game.tape" Sleep 200ms Enter
Wait
Sleep 2s

Caption "Any recording plays back, or becomes a GIF, an SVG or a golden test"
Type "ttt replay game.cast --clip 2.8.." Sleep 400ms Enter
Wait+Screen /rematch/
Sleep 1.5s

Hide
Type "q"
