package sandbox

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// auditArch names the processors whose system calls the filter knows.
var auditArch = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

// filterThread refuses this thread, and what it starts, the system calls that
// would lead round a layer or a limit. Sockets are refused unless the program
// has a network of its own.
func filterThread(ownNetwork bool) error {
	arch, known := auditArch[runtime.GOARCH]
	if !known {
		return nil
	}
	const (
		load   = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		equal  = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		anyBit = unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K
		mask   = unix.BPF_ALU | unix.BPF_AND | unix.BPF_K
		result = unix.BPF_RET | unix.BPF_K
		// Offsets in the kernel's struct seccomp_data.
		callAt, archAt, firstArgumentAt, secondArgumentAt = 0, 4, 16, 24
		// x32Bit marks a second numbering of amd64's calls.
		x32Bit = 1 << 30
	)
	refuse := func(errno unix.Errno) unix.SockFilter {
		return unix.SockFilter{Code: result, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}
	}
	filter := []unix.SockFilter{
		{Code: load, K: archAt}, {Code: equal, K: arch, Jt: 1}, refuse(unix.ENOSYS),
		{Code: load, K: callAt}, {Code: anyBit, K: x32Bit, Jf: 1}, refuse(unix.ENOSYS),
	}
	// Each seems not to exist, so that a library falls back on something else.
	for _, call := range []uint32{
		// Memory that is not resident in any process, or outlives the run.
		unix.SYS_MEMFD_CREATE, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN,
		// The user's keys, and a second way to make sockets.
		unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_IO_URING_SETUP,
		// New namespaces. A filter cannot read clone3's flags.
		unix.SYS_UNSHARE, unix.SYS_CLONE3,
	} {
		filter = append(filter, unix.SockFilter{Code: equal, K: call, Jf: 1}, refuse(unix.ENOSYS))
	}
	// This takes disk space that a file's size does not show.
	filter = append(filter, unix.SockFilter{Code: equal, K: unix.SYS_FALLOCATE, Jf: 1}, refuse(unix.EOPNOTSUPP))
	pass := unix.SockFilter{Code: result, K: unix.SECCOMP_RET_ALLOW}
	if !ownNetwork {
		filter = append(filter, []unix.SockFilter{
			{Code: equal, K: unix.SYS_SOCKET, Jf: 1}, refuse(unix.EACCES),
			// Runtimes use pairs as pipes. These two types stay joined to each other,
			// whereas a datagram socket can send to any address.
			{Code: equal, K: unix.SYS_SOCKETPAIR, Jf: 6},
			{Code: load, K: secondArgumentAt}, {Code: mask, K: ^uint32(unix.SOCK_CLOEXEC | unix.SOCK_NONBLOCK)},
			{Code: equal, K: unix.SOCK_STREAM, Jt: 2}, {Code: equal, K: unix.SOCK_SEQPACKET, Jt: 1},
			refuse(unix.EACCES), pass,
		}...)
	}
	filter = append(filter, []unix.SockFilter{
		// A process may change no limits but its own.
		{Code: equal, K: unix.SYS_PRLIMIT64, Jf: 4},
		{Code: load, K: firstArgumentAt}, {Code: equal, K: 0, Jt: 1}, refuse(unix.EPERM), pass,
		{Code: equal, K: unix.SYS_CLONE, Jf: 3},
		{Code: load, K: firstArgumentAt}, {Code: anyBit, K: unix.CLONE_NEWUSER, Jf: 1}, refuse(unix.EPERM), pass,
	}...)

	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program)))
	// EINVAL is a kernel without filters, where the layer stands alone.
	if errno != 0 && !errors.Is(errno, unix.EINVAL) {
		return fmt.Errorf("filtering system calls: %w", errno)
	}
	return nil
}
