// A spinner that turns until its work is done.
package main

import (
	"fmt"
	"time"
)

func main() {
	start := time.Now()
	ticks, done := time.Tick(200*time.Millisecond), time.After(900*time.Millisecond)
	for turn := 0; ; turn++ {
		fmt.Printf("\r%c", ".oO0"[turn%4])
		select {
		case <-ticks:
		case <-done:
			fmt.Println("\rdone in", time.Since(start).Round(10*time.Millisecond))
			return
		}
	}
}
