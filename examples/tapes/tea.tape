# Run this from the top of the repository: ttt tape examples/tapes/tea.tape
Output tea.gif
Set Columns 44
Set Rows 5
Set Padding 24
Set Theme "Catppuccin Mocha"

Type "python3 examples/capture/tea.py" Enter
Wait /Which tea/
Sleep 500ms
Type "sencha" Enter
Wait
Sleep 2s
