package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// /proc is read by hand: the shim needs a few fields, and prometheus/procfs
// compiles its patterns at every launch.

// tick is the unit of time in /proc, which is the same on every kernel.
const tick = time.Second / 100

// process is one line of /proc/PID/stat.
type process struct {
	id, parent int
	// state is that of the first thread, as a letter of proc_pid_stat(5).
	state byte
	// cpu includes the children that it has reaped.
	cpu      time.Duration
	resident int64
	threads  int
	// startTime tells the process from a later one with the same id.
	startTime int64
}

func readProcess(id int) (process, bool) {
	dir := "/proc/" + strconv.Itoa(id)
	p, ok := readStat(dir)
	if ok && p.resident == 0 && p.threads > 1 {
		// Once the first thread has exited, only the others show the memory.
		tasks, _ := os.ReadDir(dir + "/task")
		if len(tasks) > 0 {
			other, _ := readStat(dir + "/task/" + tasks[len(tasks)-1].Name())
			first, _ := readStat(dir + "/task/" + tasks[0].Name())
			p.resident = max(other.resident, first.resident)
		}
	}
	p.id = id
	return p, ok
}

func readStat(dir string) (process, bool) {
	fd, err := unix.Open(dir+"/stat", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return process{}, false
	}
	var buffer [1024]byte
	n, err := unix.Read(fd, buffer[:])
	_ = unix.Close(fd)
	if err != nil {
		return process{}, false
	}
	return parseStat(buffer[:n])
}

func parseStat(line []byte) (process, bool) {
	// The name, in brackets, is the program's to choose and may hold anything.
	fields := strings.Fields(string(line[bytes.LastIndexByte(line, ')')+1:]))
	// Fields are numbered as in proc_pid_stat(5), where the name is the second.
	const firstField, lastNeeded = 3, 24
	if len(fields) <= lastNeeded-firstField {
		return process{}, false
	}
	field := func(n int) int64 {
		value, _ := strconv.ParseInt(fields[n-firstField], 10, 64)
		return value
	}
	return process{
		state:     fields[0][0],
		parent:    int(field(4)),
		cpu:       time.Duration(field(14)+field(15)+field(16)+field(17)) * tick,
		threads:   int(field(20)),
		startTime: field(22),
		resident:  field(24) * int64(os.Getpagesize()),
	}, true
}

// working reports whether p is on a core, or waits for one or for the disk.
func (p process) working() bool { return p.state == 'R' || p.state == 'D' }

func (p process) suspended() bool { return p.state == 'T' || p.state == 't' }

func (p process) threadIDs() []int {
	if p.threads == 1 {
		return []int{p.id}
	}
	tasks, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", p.id))
	ids := make([]int, len(tasks))
	for i, task := range tasks {
		ids[i], _ = strconv.Atoi(task.Name())
	}
	return ids
}

// readFigure returns the number after the label that begins a line of a file.
func readFigure(path, label string) (n int64, ok bool) {
	data, _ := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(data), "\n"+label)
	_, err := fmt.Sscan(rest, &n)
	return n, err == nil
}

// outOfMemoryKills counts the processes that the kernel has killed for memory.
func outOfMemoryKills() int64 {
	n, _ := readFigure("/proc/vmstat", "oom_kill ")
	return n
}

// proportionalMemory counts each shared page as the process's share of it.
func (p process) proportionalMemory() int64 {
	if kibibytes, ok := readFigure(fmt.Sprintf("/proc/%d/smaps_rollup", p.id), "Pss:"); ok {
		return kibibytes << 10
	}
	now, _ := readProcess(p.id)
	return now.resident
}

// kill kills p, and never a later process with its id. Where the kernel cannot
// promise that, p is left until its parent has died and it is the shim's child.
func (p process) kill(shim int) {
	if p.parent == shim {
		_ = unix.Kill(p.id, unix.SIGKILL)
		return
	}
	fd, err := unix.PidfdOpen(p.id, 0)
	if err != nil {
		return
	}
	if now, ok := readProcess(p.id); ok && now.startTime == p.startTime {
		_ = unix.PidfdSendSignal(fd, unix.SIGKILL, nil, 0)
	}
	_ = unix.Close(fd)
}

// processTable finds the descendants of root in /proc.
type processTable struct {
	root int
	// unrelated are processes known not to be descendants, and not read again.
	unrelated map[int]bool
}

func (t *processTable) forget() { t.unrelated = nil }

func (t *processTable) descendants() []process {
	dir, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	names, _ := dir.Readdirnames(0)
	closeQuietly(dir)

	unrelated := map[int]bool{0: true}
	byParent := map[int][]process{}
	for _, name := range names {
		if name[0] > '9' {
			continue
		}
		id, err := strconv.Atoi(name)
		if err != nil || id == t.root {
			continue
		}
		if t.unrelated[id] {
			unrelated[id] = true
		} else if p, ok := readProcess(id); ok {
			byParent[p.parent] = append(byParent[p.parent], p)
		}
	}
	below := func(id int) []process {
		found := byParent[id]
		delete(byParent, id)
		for i := 0; i < len(found); i++ {
			found = append(found, byParent[found[i].id]...)
			delete(byParent, found[i].id)
		}
		return found
	}
	members := below(t.root)
	// A process whose parent died during the scan is neither, until the next.
	for parent := range byParent {
		if unrelated[parent] {
			for _, p := range below(parent) {
				unrelated[p.id] = true
			}
		}
	}
	t.unrelated = unrelated
	return members
}
