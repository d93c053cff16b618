// Two tickers that often meet, and a reader of keys.
package main

import (
	"fmt"
	"os"
	"time"
)

func main() {
	start := time.Now()
	for _, period := range []time.Duration{70 * time.Millisecond, 210 * time.Millisecond} {
		go func(period time.Duration) {
			for range time.Tick(period) {
				fmt.Print("\r", period, " ", time.Since(start), "   ")
			}
		}(period)
	}
	os.Stdin.Read(make([]byte, 9))
}
