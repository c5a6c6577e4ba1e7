package sandbox

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestCPUTimeIsSummedOverTheFamily(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		// The program itself only waits, and the child that works is an orphan.
		c := shell(`("$1" act spin &); sleep 120`, actor)
		c.ReadOnly, c.Limits.CPU = []string{actor}, 100*time.Millisecond
		ends(t, run(t, newBox(t, s), c), execution.CPULimit, "the 100ms limit on CPU time")
	})
}

func TestMemoryIsLimited(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		children := shell(`for i in 1 2 3 4; do "$1" act touch 20 private sleep & done; wait`, actor)
		children.ReadOnly = []string{actor}
		compiler := act("touch", "70", "private", "sleep")
		compiler.Trusted = true
		for name, c := range map[string]Command{
			"compiler": compiler,
			"private":  act("touch", "70", "private", "sleep"),
			"shared":   act("touch", "70", "shared", "sleep"),
			"brief":    act("touch", "70", "private", "exit"),
			"children": children,
		} {
			t.Run(name, func(t *testing.T) {
				c.Limits.Memory = 64 << 20
				ends(t, run(t, newBox(t, s), c), execution.MemoryLimit, "the 64 MiB limit on memory")
			})
		}
	})
}

func TestOnlyTheProgramsOwnResidentMemoryCounts(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := act("reserve")
		c.Limits.Memory = 100 << 20
		prints(t, run(t, newBox(t, s), c), "")

		o := run(t, newBox(t, s), act("touch", "40", "private", "exit"))
		if o.used.Memory < 40<<20 || o.used.Memory > 100<<20 {
			t.Errorf("a program that used 40 MiB peaked at %d bytes", o.used.Memory)
		}

		// The shim is larger than this limit, and a shell is smaller.
		c = shell("exit 0")
		c.Limits.Memory = 4 << 20
		prints(t, run(t, newBox(t, s), c), "")
	})
}

func TestProcessesAreLimited(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		o := run(t, newBox(t, s), shell(`i=0; while [ $i -lt 135 ]; do sleep 120 & i=$((i+1)); done; wait`))
		ends(t, o, execution.Failed, "the limit of 128 processes")
	})
}

func TestThreadsAreLimited(t *testing.T) {
	c := act("threads", "1030")
	c.Limits.Memory = 4 << 30 // The race detector makes each thread large.
	ends(t, run(t, newBox(t, openLayer(t, Bubblewrap)), c), execution.Failed, "the limit of 1024 threads")
}

// The kernel's cap must bind each box by itself, which for root it does not.
func TestTheKernelCapsTasks(t *testing.T) {
	each(t, confining, func(t *testing.T, s *Sandbox) {
		if !s.dropsRoot() {
			t.Skip("an ordinary user's cap moves with the host's own processes")
		}
		c := shell(`[ "$(id -u)" -gt 0 ] && awk '/^Max processes/ { print $3 }' /proc/self/limits`)
		prints(t, run(t, newBox(t, s), c), "1152\n")
	})
}

func TestAFloodIsStoppedAtItsLimit(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		for script, status := range map[string]string{
			`head -c 9999 /dev/zero; sleep 120`:               "the 1 KiB limit on output",
			`head -c 9999 /dev/zero >"$TMPDIR/f"; sleep 120`:  "the 1 KiB limit on a file",
			`exec 3>f; rm f; exec head -c 9999 /dev/zero >&3`: "the 1 KiB limit on a file",
			`mkdir -p "$1"`: "the limit of 100 folders within folders",
		} {
			c := shell(script, strings.Repeat("d/", 110))
			c.Limits.Output, c.Limits.Wall = 1024, nap/2
			ends(t, run(t, newBox(t, s), c), execution.OutputLimit, status)
		}
	})
}

// These runtimes reserve far more than they use, and do not start under the
// kernel's limits on address space or data.
func TestRuntimesStartUnderAModestLimit(t *testing.T) {
	for tool, script := range map[string]string{
		"java": `java -version && echo ok`,
		"node": `node -p '"ok"'`,
		"gcc": `echo 'int puts(const char *); int main(void) { puts("ok"); }' >a.c && ` +
			`gcc -fsanitize=address a.c && ./a.out`,
	} {
		t.Run(tool, func(t *testing.T) {
			if path := testenv.Tool(t, tool); !within(path, "/usr") {
				t.Skipf("%s lies outside the system's folders", path)
			}
			each(t, confining, func(t *testing.T, s *Sandbox) {
				c := shell(script)
				c.Limits.Memory = 128 << 20
				prints(t, run(t, newBox(t, s), c), "ok\n")
			})
		})
	}
}

func TestAFullDiskIsAnError(t *testing.T) {
	bwrap := openLayer(t, Bubblewrap).bwrap
	small := publicDir(t)
	cmd := exec.Command(bwrap, "--dev-bind", "/", "/", "--size", "1048576", "--tmpfs", small,
		"--setenv", "TMPDIR", small, actor, "act", "grade", "none", actor, "exit")
	out, err := cmd.CombinedOutput()
	fails(t, fmt.Errorf("%w: %s", err, out), "is full", "TMPDIR")
}
