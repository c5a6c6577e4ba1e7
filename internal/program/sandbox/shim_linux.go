package sandbox

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const shimFlag = "--lifecheck-sandbox-shim"

// Limits that the kernel keeps, fixed so that the grader's shell changes no grade.
const (
	maxOpenFiles = 1024
	stackSize    = 8 << 20
)

// peakSlack allows for the kernel counting resident memory in batches.
const peakSlack = 4 << 20

// The shim takes over here, not in main, so that no launch pays for the packages
// that are initialised later. Initialisation also holds on to the first thread,
// which stands for the whole process and so must not be the one that is confined.
func init() { Init() }

// Init does the shim's work, and does not return, in a process that was started
// as a shim. Importing this package calls it.
func Init() {
	if len(os.Args) == 2 && os.Args[1] == shimFlag {
		shim(os.NewFile(0, "lifeline"), os.NewFile(1, "reply"))
		syscall.Exit(0)
	}
}

func shim(lifeline io.Reader, out io.Writer) {
	var req shimRequest
	var reply shimReply
	err := gob.NewDecoder(lifeline).Decode(&req)
	if err == nil {
		reply.Report, err = supervise(req, lifeline)
	}
	if err != nil {
		reply.Failure = err.Error()
	}
	// If this fails, lifecheck has gone.
	_ = gob.NewEncoder(out).Encode(reply)
}

func supervise(req shimRequest, lifeline io.Reader) (report, error) {
	// Where a program can signal its shim, that must not end it. This also gives
	// the program the default actions, even under nohup.
	signal.Notify(make(chan os.Signal, 1), unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGABRT,
		unix.SIGILL, unix.SIGTRAP, unix.SIGBUS, unix.SIGFPE, unix.SIGSEGV, unix.SIGSTKFLT, unix.SIGSYS)
	children := make(chan os.Signal, 1)
	signal.Notify(children, unix.SIGCHLD)
	if err := setUpShim(req); err != nil {
		return report{}, err
	}
	oomKills := outOfMemoryKills()
	pid, filtered, err := start(req)
	if err != nil {
		return report{}, err
	}
	cut := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		close(cut)
	}()
	tree := newProcessTree(pid)
	r := tree.watch(req.Job, children, cut)
	tree.end(children)

	// The kernel starts a child's peak at its parent's, so a figure near the
	// shim's own says nothing about the program.
	shimPeakKiB, _ := readFigure("/proc/self/status", "VmHWM:")
	if tree.reaped.Memory <= shimPeakKiB<<10+peakSlack {
		tree.reaped.Memory = 0
	}
	r.Used.raise(tree.reaped)
	r.Exit.Code = tree.status.ExitStatus()
	if tree.status.Signaled() {
		r.signalled(tree.status.Signal())
	}
	if tree.status.Signal() == unix.SIGXFSZ {
		r.Breach = max(r.Breach, overFileSize)
	}
	r.Filtered = filtered
	r.Inherited = inheritedLimit(req.Job.Limits)
	r.OutOfMemory = tree.status != 0 && outOfMemoryKills() > oomKills
	return r, nil
}

// setUpShim sets what the program inherits from the whole process.
func setUpShim(req shimRequest) error {
	for fd := programStdin; fd <= shimExecutable; fd++ {
		unix.CloseOnExec(fd)
	}
	// Descriptors that lifecheck was itself handed must go no further.
	_ = unix.CloseRange(programStdin, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)
	// Orphans come to the shim, so that no descendant gets out of its sight.
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("adopting orphans: %w", err)
	}
	// A program of the same user can then neither trace the shim nor forge its reply.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return fmt.Errorf("shielding the shim: %w", err)
	}
	unix.Umask(0o077)
	l := req.Job.Limits
	for resource, value := range map[int]uint64{
		unix.RLIMIT_CORE:   0,
		unix.RLIMIT_NOFILE: maxOpenFiles,
		// One byte over shows that the limit was passed, not merely reached.
		unix.RLIMIT_FSIZE: uint64(l.Output) + 1,
		// The shim stops the program long before; this is in case the shim is killed.
		unix.RLIMIT_CPU: uint64((2*l.CPU + shimGrace) / time.Second),
	} {
		if err := lowerLimit(resource, value, value); err != nil {
			return err
		}
	}
	return lowerLimit(unix.RLIMIT_STACK, stackSize, unix.RLIM_INFINITY)
}

// lowerLimit sets one of the shim's limits, as far as its hard limit allows.
func lowerLimit(resource int, soft, hard uint64) error {
	var old syscall.Rlimit
	err := syscall.Getrlimit(resource, &old)
	if err == nil {
		err = syscall.Setrlimit(resource, &syscall.Rlimit{Cur: min(soft, old.Max), Max: min(hard, old.Max)})
	}
	if err != nil {
		return fmt.Errorf("setting resource limit %d: %w", resource, err)
	}
	return nil
}

// inheritedLimit names a ulimit that lifecheck was started with, and that leaves the
// program less than it is due. It returns "" if there is none.
func inheritedLimit(l Limits) string {
	for _, due := range []struct {
		option   string
		resource int
		least    uint64
	}{
		{"-v", unix.RLIMIT_AS, unix.RLIM_INFINITY},
		{"-d", unix.RLIMIT_DATA, unix.RLIM_INFINITY},
		{"-s", unix.RLIMIT_STACK, stackSize},
		{"-n", unix.RLIMIT_NOFILE, maxOpenFiles},
		{"-f", unix.RLIMIT_FSIZE, uint64(l.Output)},
		{"-t", unix.RLIMIT_CPU, uint64(l.CPU / time.Second)},
	} {
		var have unix.Rlimit
		if err := unix.Getrlimit(due.resource, &have); err == nil && have.Cur < due.least {
			return "ulimit " + due.option
		}
	}
	return ""
}

// taskCap is the kernel's bound on threads and processes, which holds a fork
// bomb until the shim next polls. The kernel counts by user, so where the program
// shares its user with the host's other processes, they are allowed for.
func taskCap(req shimRequest) uint64 {
	const own = maxThreads + maxProcesses
	var info unix.Sysinfo_t
	if req.OwnUser || unix.Sysinfo(&info) != nil {
		return own
	}
	// The margin is for the host's processes that start meanwhile, other runs among them.
	return uint64(info.Procs) + 4*own
}

// start starts the program from a thread that is confined first and then ends.
// It also reports whether seccomp filters the program's system calls.
func start(req shimRequest) (pid int, filtered bool, err error) {
	path, err := req.Job.program()
	if err != nil {
		return 0, false, err
	}
	// The shim keeps room above the program's cap for threads of its own.
	const shimThreads = 64
	tasks := taskCap(req)
	if err := lowerLimit(unix.RLIMIT_NPROC, tasks, tasks+shimThreads); err != nil {
		return 0, false, err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if filtered, err = confineThread(req); err != nil {
			return
		}
		pid, err = syscall.ForkExec(path, req.Job.Argv, &syscall.ProcAttr{
			Dir: req.Job.Dir, Env: req.Job.Env,
			Files: []uintptr{programStdin, programStdout, programStderr},
			Sys:   &syscall.SysProcAttr{Setpgid: true, Credential: credential(req.User)},
		})
	}()
	<-done
	if err != nil {
		return 0, false, err
	}
	_ = lowerLimit(unix.RLIMIT_NPROC, unix.RLIM_INFINITY, unix.RLIM_INFINITY)
	// Should the machine run out of memory, the program is the one to go.
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", pid), []byte("1000"), 0)
	return pid, filtered, nil
}

func confineThread(req shimRequest) (filtered bool, err error) {
	if req.Layer == None {
		return false, nil
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return false, fmt.Errorf("giving up new privileges: %w", err)
	}
	if req.Landlock != nil {
		if err := req.Landlock.confineThread(); err != nil {
			return false, err
		}
	}
	err = filterThread(req.Layer == Bubblewrap)
	if errors.Is(err, errNoSeccomp) {
		// The layer stands alone, which Sandbox.Warning tells.
		return false, nil
	}
	return err == nil, err
}
