package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"
)

// nap outlasts any wait in a test, and still ends by itself.
const nap = 2 * time.Minute

var errNotStopped = errors.New("nothing stopped the program")

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// roles are the programs that the actor plays. Each is bounded, so that it does
// no harm when a limit fails.
var roles = map[string]func(args []string) error{
	"echo": func(args []string) error {
		fmt.Printf("%q", args)
		_, err := io.Copy(os.Stdout, os.Stdin)
		return err
	},
	"exit": func(args []string) error {
		os.Exit(number(args[0]))
		return nil
	},
	"env": func(args []string) error {
		_, err := fmt.Print(os.ExpandEnv(args[0]))
		return err
	},
	"print": func(args []string) error {
		_, err := os.Stdout.Write(bytes.Repeat([]byte("*"), number(args[0])))
		return err
	},
	"chatter": func([]string) error {
		_, err := fmt.Fprintf(os.Stderr, "first%slast", bytes.Repeat([]byte("."), 4<<20))
		fmt.Print("done")
		return err
	},
	"spin": func([]string) error {
		fmt.Print("so far")
		end := time.Now().Add(nap)
		for {
			if time.Now().After(end) {
				return errNotStopped
			}
		}
	},
	"sleep": func([]string) error {
		time.Sleep(nap)
		return errNotStopped
	},
	// files makes so many files of such a size, and ignores a write that fails.
	"files": func(args []string) error {
		for i := range number(args[0]) {
			f, err := os.Create(strconv.Itoa(i))
			if err != nil {
				return err
			}
			_, _ = f.Write(make([]byte, min(number(args[1]), 4096)))
			_ = f.Truncate(int64(number(args[1])))
			closeQuietly(f)
		}
		return nil
	},
}
