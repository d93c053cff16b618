# A game of `ttt play`, for docs/play.md. `make gallery` runs this.
Output out/play.gif
Require ttt
Set Width 850
Set Height 665
Set Padding 10
Set FontSize 16
Set Theme dark
Set Framerate 50

Hide
Type "ttt play --seed 0 --ending tumble" Enter
Wait+Screen /quit/
Show

Sleep 1 Type@250ms "b2" Sleep 1.8
Up@300ms Left@300ms Enter Sleep 1.8
Type "h" Sleep 700ms Enter Sleep 1.8
Type "h" Sleep 700ms Enter
Wait+Screen /rematch/
Sleep 3

Hide
Type "q"
