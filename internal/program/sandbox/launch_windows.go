package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// pollInterval is how often a running program is measured.
const pollInterval = 20 * time.Millisecond

// launch runs the job in a Job Object, which also ends it if lifecheck dies.
// When ctx ends it stops the program, and still reports.
func (*Box) launch(ctx context.Context, j job, _ []string, stdio [3]*os.File) (report, error) {
	cmd, err := j.command(stdio)
	if err != nil {
		return report{}, err
	}
	object, err := newJobObject()
	if err != nil {
		return report{}, fmt.Errorf("making a Job Object: %w", err)
	}
	defer closeQuietly(object)
	// It must not run, and so have children, before it is in the object.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		return report{}, err
	}
	var admitErr error
	err = cmd.Process.WithHandle(func(process uintptr) { admitErr = object.admit(process) })
	if err = errors.Join(err, admitErr); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return report{}, fmt.Errorf("putting the program in a Job Object: %w", err)
	}
	r, err := watch(ctx, cmd, j.Limits, object.measure, object.kill)
	r.Used.raise(object.measure())
	// An exit code with this prefix is an exception, such as an access violation.
	if code := uint32(r.Exit.Code); code>>28 == 0xC {
		r.Exit.Code, r.Exit.Signal = 0, fmt.Sprintf("%#X", code)
		r.Fault = "exception " + r.Exit.Signal
	}
	return r, err
}

type jobObject windows.Handle

func newJobObject() (jobObject, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION | windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
	// The system's cap lies above ours, so that a poll can see ours passed.
	limits.BasicLimitInformation.ActiveProcessLimit = 2 * maxProcesses
	err = jobCall(setJob, jobObject(handle), windows.JobObjectExtendedLimitInformation, &limits)
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(handle))
	}
	return jobObject(handle), nil
}

var (
	kernel32      = windows.NewLazySystemDLL("kernel32.dll")
	setJob        = kernel32.NewProc("SetInformationJobObject")
	queryJob      = kernel32.NewProc("QueryInformationJobObject")
	resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
)

// jobCall stands in for x/sys's wrappers, which take the structure's address as
// a number and so would let the stack move from under it.
func jobCall[T any](call *windows.LazyProc, o jobObject, class uintptr, info *T) error {
	if ok, _, err := call.Call(uintptr(o), class, uintptr(unsafe.Pointer(info)), unsafe.Sizeof(*info), 0); ok == 0 {
		return err
	}
	return nil
}

func (o jobObject) Close() error { return windows.CloseHandle(windows.Handle(o)) }

// admit takes in a suspended process, and lets it run.
func (o jobObject) admit(process uintptr) error {
	if err := windows.AssignProcessToJobObject(windows.Handle(o), windows.Handle(process)); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(process); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// measure counts committed memory, which is what a Job Object knows.
func (o jobObject) measure() usage {
	// This is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Times are in 100 ns.
	var account struct {
		user, kernel, _, _ int64
		_, _, active, _    uint32
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = jobCall(queryJob, o, windows.JobObjectBasicAccountingInformation, &account)
	_ = jobCall(queryJob, o, windows.JobObjectExtendedLimitInformation, &limits)
	return usage{
		CPU:       time.Duration(account.user+account.kernel) * 100,
		Memory:    int64(limits.PeakJobMemoryUsed),
		Processes: int(account.active),
	}
}

// kill waits for the processes to go, since their files cannot be removed before.
func (o jobObject) kill() {
	_ = windows.TerminateJobObject(windows.Handle(o), 1)
	for end := time.Now().Add(10 * time.Second); o.measure().Processes > 0 && time.Now().Before(end); {
		time.Sleep(time.Millisecond)
	}
}
