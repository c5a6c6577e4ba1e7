package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func init() {
	roles["touch"] = touch
	roles["reserve"] = func([]string) error {
		_, err := unix.Mmap(-1, 0, 1<<30, unix.PROT_READ|unix.PROT_WRITE,
			unix.MAP_ANON|unix.MAP_PRIVATE|unix.MAP_NORESERVE)
		return err
	}
	roles["dial"] = func(args []string) error {
		conn, err := net.Dial(args[0], args[1])
		if err != nil {
			return err
		}
		_, err = conn.Write([]byte("hello"))
		return err
	}
	// This sends from one of a pair of sockets, of the type args[0], to the other
	// or to the test's own socket args[1].
	roles["pair"] = func(args []string) error {
		pair, err := unix.Socketpair(unix.AF_UNIX, number(args[0])|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			return err
		}
		if len(args) == 1 {
			_, err = unix.Write(pair[0], []byte("hello"))
			return err
		}
		return unix.Sendto(pair[0], []byte("hello"), 0, &unix.SockaddrUnix{Name: args[1]})
	}
	roles["threads"] = func(args []string) error {
		for range number(args[0]) {
			go func() {
				runtime.LockOSThread()
				time.Sleep(nap)
			}()
		}
		return roles["sleep"](nil)
	}
	roles["detach"] = detach
	roles["grade"] = grade
	// These reach only a process that the test started.
	roles["signal"] = func(args []string) error { return unix.Kill(number(args[0]), 0) }
	roles["prlimit"] = func(args []string) error {
		return unix.Prlimit(number(args[0]), unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	}
	roles["memfd"] = func([]string) error {
		_, err := unix.MemfdCreate("hoard", 0)
		return err
	}
}

// touch uses args[0] MiB of "private" or "shared" memory, then does "exit" or "sleep".
func touch(args []string) error {
	kind := unix.MAP_PRIVATE
	if args[1] == "shared" {
		kind = unix.MAP_SHARED
	}
	_, err := unix.Mmap(-1, 0, number(args[0])<<20, unix.PROT_READ|unix.PROT_WRITE,
		unix.MAP_ANON|unix.MAP_POPULATE|kind)
	if args[2] == "sleep" {
		time.Sleep(nap)
	}
	return err
}

// detach leaves a child in a session of its own, which holds standard output and
// a lock on the file "alive". Then it makes the file "ready", and does "exit" or "sleep".
func detach(args []string) error {
	alive, err := os.Create("alive")
	if err != nil {
		return err
	}
	child := exec.Command("sleep", strconv.Itoa(int(nap.Seconds())))
	child.Stdin, child.Stdout, child.ExtraFiles = os.Stdin, os.Stdout, []*os.File{alive}
	child.Stderr, child.SysProcAttr = os.Stderr, &syscall.SysProcAttr{Setsid: true}
	err = errors.Join(unix.Flock(int(alive.Fd()), unix.LOCK_EX), child.Start(), os.WriteFile("ready", nil, 0o600))
	if err != nil {
		return err
	}
	fmt.Print("detached")
	if args[0] == "sleep" {
		time.Sleep(nap)
	}
	return nil
}

// grade stands for lifecheck: under the layer args[0] it prints a box's folder,
// and has the actor args[1] detach a child there and do args[2].
func grade(args []string) error {
	s, err := Open(context.Background(), Layer(args[0]), nil)
	if err != nil {
		return err
	}
	b, err := s.NewBox()
	if err == nil {
		fmt.Println(b.Dir)
		actor = args[1]
		_, err = b.Run(context.Background(), act("detach", args[2]))
	}
	return errors.Join(err, s.Close())
}
