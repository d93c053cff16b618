// A Bubble Tea spinner, beside a count that grows on a timer of its own. The key q quits.
package main

import (
	"fmt"
	"time"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
)

type fetched struct{}

type download struct {
	wheel spinner.Model
	files int
	typed string
}

func fetch() tea.Msg {
	time.Sleep(250 * time.Millisecond)
	return fetched{}
}

func (d download) Init() tea.Cmd { return tea.Batch(fetch, d.wheel.Tick) }

func (d download) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	if key, ok := message.(tea.KeyMsg); ok {
		if d.typed += key.String(); key.String() == "q" {
			next = tea.Quit
		}
	} else if _, ok := message.(fetched); ok {
		d.files, next = d.files+1, fetch
	} else {
		d.wheel, next = d.wheel.Update(message)
	}
	return d, next
}

func (d download) View() string {
	return fmt.Sprintf("%s Fetched %d files %s\n", d.wheel.View(), d.files, d.typed)
}

func main() {
	wheel := spinner.New()
	wheel.Spinner = spinner.Dot
	tea.NewProgram(download{wheel: wheel}).Start()
}
