package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// publicDir makes a folder of files that every user can read. Each holds its own name.
func publicDir(t *testing.T, names ...string) string {
	t.Helper()
	dir, err := os.MkdirTemp(filepath.Dir(actor), "public") //nolint:usetesting // t.TempDir is private.
	must(t, err)
	for _, name := range names {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(name+" "), 0o644))
	}
	must(t, exec.Command(testenv.Tool(t, "chmod"), "-R", "a+rX", dir).Run())
	return dir
}

// peek prints whichever of the files it can read.
func peek(readOnly []string, paths ...string) Command {
	c := shell(`cat "$@"; exit 0`, paths...)
	c.ReadOnly = readOnly
	return c
}

func TestSecretsStayHiddenInsideWhatIsShown(t *testing.T) {
	for _, layer := range everyLayer {
		t.Run(string(layer), func(t *testing.T) {
			dir := publicDir(t, "tools/cc", "tools/golden", "tools/class/ann", "tools/class/venv/python",
				"tools/classic", "scenario")
			in := func(name string) string { return filepath.Join(dir, name) }
			must(t, os.Symlink("tools", in("alias")))
			must(t, os.Symlink("golden", in("tools/link")))
			secrets := []string{in("alias/golden"), in("tools/class"), in("tools/class/ann"), in("scenario")}
			want := "tools/cc tools/cc tools/classic tools/class/venv/python "
			switch layer {
			case User:
				for _, secret := range secrets {
					must(t, os.Chmod(secret, 0o700))
				}
				want = "tools/cc tools/cc tools/classic "
			case None:
				want += "tools/golden tools/golden tools/golden tools/class/ann scenario "
			}
			c := peek([]string{in("alias"), in("tools/class/venv"), in("tools/golden"), in("absent")},
				in("tools/cc"), in("alias/cc"), in("tools/classic"), in("tools/class/venv/python"),
				in("tools/golden"), in("alias/golden"), in("tools/link"), in("tools/class/ann"), in("scenario"))
			prints(t, run(t, newBox(t, openLayer(t, layer, secrets...)), c), want)
		})
	}
}

func TestSharedFilesCanBeReadAndNotChanged(t *testing.T) {
	each(t, confining, func(t *testing.T, s *Sandbox) {
		folder, err := s.Share(fileset.Set{{Path: "header", Data: []byte("as made")}})
		must(t, err)
		c := shell(`echo changed >"$1/header"; rm -f "$1/header"; echo added >"$1/other"; cat "$1"/*`, folder)
		c.ReadOnly = []string{folder}
		prints(t, run(t, newBox(t, s), c), "as made")
	})
}

func TestAToolIsFoundThroughLinks(t *testing.T) {
	each(t, confining, func(t *testing.T, s *Sandbox) {
		dir := publicDir(t, "z-env/settings", "a-tools/python")
		in := func(name string) string { return filepath.Join(dir, name) }
		must(t, errors.Join(os.Symlink("z-env", in("env")), os.Symlink(in("a-tools/python"), in("z-env/python"))))
		c := peek([]string{in("env/python"), in("env"), in("env")}, in("env/python"), in("env/settings"))
		prints(t, run(t, newBox(t, s), c), "a-tools/python z-env/settings ")
	})
}

func TestASecretAmongTheSystemsFilesIsHidden(t *testing.T) {
	for _, layer := range []Layer{Bubblewrap, Landlock} {
		t.Run(string(layer), func(t *testing.T) {
			c := shell(`head -c 1 /usr/bin/env | wc -c`)
			prints(t, run(t, newBox(t, openLayer(t, layer)), c), "1\n")
			prints(t, run(t, newBox(t, openLayer(t, layer, "/usr/bin/env")), c), "0\n")
		})
	}
}

func TestWhatIsNotShownIsHidden(t *testing.T) {
	each(t, []Layer{Bubblewrap, Landlock}, func(t *testing.T, s *Sandbox) {
		notes := filepath.Join(publicDir(t, "notes"), "notes")
		prints(t, run(t, newBox(t, s), peek(nil, notes, fmt.Sprintf("/proc/%d/root%s", os.Getpid(), notes))), "")
	})
}

func TestTheUserLayerRefusesSecretsThatAnyoneCanRead(t *testing.T) {
	need(t, User)
	dir := publicDir(t, "it's/week1/golden")
	secret := filepath.Join(dir, "it's")
	_, err := Open(t.Context(), User, []string{secret})
	fails(t, err, "week1/golden", "chmod o= '"+dir+`/it'\''s'`)

	// A file can be opened by its name in a folder that cannot be listed.
	must(t, os.Chmod(secret, 0o711))
	_, err = Open(t.Context(), User, []string{secret})
	fails(t, err, "chmod o=")

	must(t, os.Chmod(dir, 0o750))
	s, err := Open(t.Context(), User, []string{secret})
	must(t, err)
	must(t, s.Close())
}

func TestAutoNeverFallsToNone(t *testing.T) {
	all := confining
	defer func() { confining = all }()
	confining = []Layer{Bubblewrap, User}
	t.Setenv("PATH", filepath.Dir(actor))
	_, err := Open(t.Context(), Auto, []string{actor})
	fails(t, err, "bubblewrap: bwrap is not installed", "user: ", "--sandbox none grades unconfined")
}

func TestAClassmateIsOutOfReach(t *testing.T) {
	t.Setenv("TMPDIR", publicDir(t, "tool"))
	each(t, confining, func(t *testing.T, s *Sandbox) {
		// One classmate is graded by this lifecheck, and one by another.
		for _, theirs := range []*Box{newBox(t, s), newBox(t, openLayer(t, s.Layer()))} {
			must(t, theirs.Write(fileset.Set{{Path: "work", Data: []byte("theirs")}}))
			background(t, theirs, shell(`chmod -R a+rwx .; : >ready; sleep 120`))
			eventually(t, "the classmate runs", func() bool { return exists(filepath.Join(theirs.Dir, "ready")) })

			c := shell(`cat "$1/work" /proc/*/cwd/work "$2/tool"; touch "$1/planted"; exit 0`, theirs.Dir, os.TempDir())
			c.ReadOnly = []string{os.TempDir()}
			prints(t, run(t, newBox(t, s), c), "tool ")
			if exists(filepath.Join(theirs.Dir, "planted")) {
				t.Error("it wrote in a classmate's box")
			}
		}
	})
}

func TestItWritesOnlyInItsOwnFolders(t *testing.T) {
	each(t, confining, func(t *testing.T, s *Sandbox) {
		dir := publicDir(t, "kept")
		if s.Layer() != User {
			must(t, os.Chmod(dir, 0o777))
			must(t, os.Chmod(filepath.Join(dir, "kept"), 0o666))
		}
		b := newBox(t, s)
		must(t, b.Write(fileset.Set{{Path: "src/main", Data: []byte("old ")}}))
		c := shell(`cd src; for f in main new "$TMPDIR/t" "$1/new" "$1/kept" ../../out; do
			if (echo more >>"$f"); then printf y; else printf n; fi; done; rm -f "$1/kept"; mv new ..; pwd`, dir)
		c.ReadOnly = []string{dir}
		prints(t, run(t, b, c), "yyynnn"+b.Path()+"/src\n")
		got, err := b.Read(1 << 20)
		must(t, err)
		want := fileset.Set{{Path: "new", Data: []byte("more\n")}, {Path: "src/main", Data: []byte("old more\n")}}
		if diff := cmp.Diff(want, got); diff != "" || !exists(filepath.Join(dir, "kept")) {
			t.Errorf("a file was removed, or the box differs:\n%s", diff)
		}
		prints(t, run(t, b, shell(`ls -A "$TMPDIR"`)), "")
	})
}

func TestThereIsNoNetwork(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		tcp, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer closeQuietly(tcp)
		o := run(t, newBox(t, s), act("dial", "tcp", tcp.Addr().String()))
		if reached := o.Ending == execution.Finished; reached != (s.Layer() == None) {
			t.Errorf("reached by TCP = %v: %s", reached, o.Stderr)
		}

		udp, err := net.ListenPacket("udp", "127.0.0.1:0")
		must(t, err)
		defer closeQuietly(udp)
		run(t, newBox(t, s), act("dial", "udp", udp.LocalAddr().String()))
		wait := 20 * time.Millisecond
		if s.Layer() == None {
			wait = time.Minute
		}
		must(t, udp.SetReadDeadline(time.Now().Add(wait)))
		if _, _, err := udp.ReadFrom(make([]byte, 16)); (err == nil) != (s.Layer() == None) {
			t.Errorf("listening for UDP: %v", err)
		}
	})
}

func TestAPairOfSocketsReachesOnlyItself(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		address := filepath.Join(publicDir(t), "socket")
		listener, err := net.ListenPacket("unixgram", address)
		must(t, err)
		defer closeQuietly(listener)
		must(t, os.Chmod(address, 0o666))
		// Linux takes a raw local socket for a datagram one.
		for _, kind := range []int{syscall.SOCK_DGRAM, syscall.SOCK_RAW} {
			o := run(t, newBox(t, s), act("pair", fmt.Sprint(kind), address))
			if reached := o.Ending == execution.Finished; reached != (s.Layer() == None) {
				t.Errorf("type %d: reached = %v: %s", kind, reached, o.Stderr)
			}
		}
		// Node's child processes, Python's asyncio and Java's channels need these.
		for _, kind := range []int{syscall.SOCK_STREAM, syscall.SOCK_SEQPACKET} {
			prints(t, run(t, newBox(t, s), act("pair", fmt.Sprint(kind))), "")
		}
	})
}

func TestOtherProcessesAndHiddenMemoryAreOutOfReach(t *testing.T) {
	bystander := exec.Command(testenv.Tool(t, "sleep"), "120")
	must(t, bystander.Start())
	defer func() { _, _ = bystander.Process.Kill(), bystander.Wait() }()
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		// Inside a namespace a small id may be one of the program's own threads.
		if s.Layer() == Bubblewrap && bystander.Process.Pid < 100 {
			t.Skip("the bystander's id is too small")
		}
		for _, role := range []string{"signal", "prlimit", "memfd"} {
			want := s.Layer() == None
			if version, _ := landlockVersion(); role == "signal" && s.Layer() == Landlock && !s.dropsRoot() {
				want = version < 6
			}
			o := run(t, newBox(t, s), act(role, fmt.Sprint(bystander.Process.Pid)))
			if worked := o.Ending == execution.Finished; worked != want {
				t.Errorf("%s worked = %v: %s", role, worked, o.Stderr)
			}
		}
	})
}

func TestReadingAndClosingSurviveWhatAProgramLeaves(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		dir := publicDir(t, "golden")
		b, err := s.NewBox()
		must(t, err)
		prints(t, run(t, b, shell(`ln -s "$1/golden" file; ln -s "$1" folder; mkfifo pipe
			mkdir -p a/b; printf x >a/b/c; chmod 0 a/b/c a/b a "$TMPDIR" .`, dir)), "")
		got, err := b.Read(1 << 20)
		must(t, err)
		if diff := cmp.Diff(fileset.Set{{Path: "a/b/c", Data: []byte("x")}}, got); diff != "" {
			t.Error(diff)
		}
		must(t, b.Write(fileset.Set{{Path: "file"}, {Path: "pipe"}}))
		fails(t, b.Write(fileset.Set{{Path: "folder/golden"}}), "cannot write")
		must(t, os.Chmod(filepath.Join(b.Dir, "a"), 0))
		must(t, b.Close())
		if data, _ := os.ReadFile(filepath.Join(dir, "golden")); string(data) != "golden " || exists(b.Dir) {
			t.Errorf("the box remains, or a file outside it became %q", data)
		}
	})
}

func TestCanRunAgreesWithRun(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		dir := publicDir(t, "open/tool", "shut/tool", "text")
		in := func(name string) string { return filepath.Join(dir, name) }
		for _, name := range []string{"open/tool", "shut/tool"} {
			must(t, errors.Join(os.WriteFile(in(name), []byte("#!/bin/sh\n"), 0), os.Chmod(in(name), 0o755)))
		}
		must(t, errors.Join(os.Chmod(in("shut"), 0o700), os.Symlink("shut/tool", in("link"))))
		for name, want := range map[string]bool{
			"open/tool": true, "text": false, "absent": false, "shut/tool": !s.dropsRoot(), "link": !s.dropsRoot(),
		} {
			c := Command{Argv: []string{in(name)}, ReadOnly: []string{in(name)}, Limits: roomy}
			_, err := newBox(t, s).Run(t.Context(), c)
			if s.CanRun(in(name)) != want || (err == nil) != want {
				t.Errorf("%s: CanRun = %v and Run gives %v; want %v", name, s.CanRun(in(name)), err, want)
			}
		}
	})
}

func TestNoTwoBoxesHaveOneUser(t *testing.T) {
	ids := idRange{2_110_000_000 + 2*os.Getpid(), 2}
	first, err := claimID(ids)
	must(t, err)
	second, err := claimID(ids)
	must(t, err)
	defer second.release()
	if first.id == second.id {
		t.Errorf("both have id %d", first.id)
	}
	_, err = claimID(ids)
	fails(t, err, "in use")
	first.release()
	third, err := claimID(ids)
	must(t, err)
	third.release()
}
