package sandbox

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The filter is built here because go-seccomp-bpf gives the calls of another
// architecture the default action, which would let a 32-bit call past every rule.

// errNoSeccomp means that this kernel or processor cannot filter system calls.
var errNoSeccomp = errors.New("seccomp is not available")

// auditArch names the processors whose system calls the filter knows.
var auditArch = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

// Offsets in the kernel's struct seccomp_data.
const callAt, archAt, firstArgumentAt, secondArgumentAt = 0, 4, 16, 24

// filterThread refuses this thread, and what it starts, the system calls that
// would lead round a layer or a limit. Sockets are refused unless the program
// has a network of its own.
func filterThread(ownNetwork bool) error {
	arch, known := auditArch[runtime.GOARCH]
	if !known {
		return errNoSeccomp
	}
	// x32Bit marks a second numbering of amd64's calls.
	const x32Bit = 1 << 30
	f := slices.Concat(
		load(archAt), unlessEqual(arch, refuse(unix.ENOSYS)),
		load(callAt), ifAnyBit(x32Bit, refuse(unix.ENOSYS)),
	)
	// Each seems not to exist, so that a library falls back on something else.
	for _, call := range []uint32{
		// Memory that is not resident in any process, or outlives the run.
		unix.SYS_MEMFD_CREATE, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN,
		// The user's keys, and a second way to make sockets.
		unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_IO_URING_SETUP,
		// New namespaces. A filter cannot read clone3's flags.
		unix.SYS_UNSHARE, unix.SYS_CLONE3,
	} {
		f = append(f, ifEqual(call, refuse(unix.ENOSYS))...)
	}
	if !ownNetwork {
		f = slices.Concat(f,
			ifEqual(unix.SYS_SOCKET, refuse(unix.EACCES)),
			// Runtimes use pairs as pipes. These two types stay joined to each other,
			// whereas a datagram socket can send to any address.
			ifEqual(unix.SYS_SOCKETPAIR,
				load(secondArgumentAt), clearBits(unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK),
				ifEqual(unix.SOCK_STREAM, allow()), ifEqual(unix.SOCK_SEQPACKET, allow()), refuse(unix.EACCES)),
		)
	}
	return install(slices.Concat(f,
		// This takes disk space that a file's size does not show.
		ifEqual(unix.SYS_FALLOCATE, refuse(unix.EOPNOTSUPP)),
		// A process may change no limits but its own, for which it gives the id 0.
		ifEqual(unix.SYS_PRLIMIT64, load(firstArgumentAt), ifEqual(0, allow()), refuse(unix.EPERM)),
		ifEqual(unix.SYS_CLONE, load(firstArgumentAt), ifAnyBit(unix.CLONE_NEWUSER, refuse(unix.EPERM)), allow()),
		allow(),
	))
}

// install applies a filter to this thread.
func install(f filter) error {
	program := unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL,
		unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program)))
	switch errno {
	case 0:
		return nil
	case unix.EINVAL:
		return errNoSeccomp
	default:
		return fmt.Errorf("filtering system calls: %w", errno)
	}
}

// filter is a piece of a BPF program. Each test looks at the value that was loaded
// last, so a branch that loads another must end in allow or refuse.
type filter []unix.SockFilter

func load(offset uint32) filter {
	return filter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}}
}

func clearBits(bits uint32) filter {
	return filter{{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: ^bits}}
}

func allow() filter { return filter{{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}} }

func refuse(errno unix.Errno) filter {
	return filter{{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}}
}

func ifEqual(value uint32, steps ...filter) filter {
	then := slices.Concat(steps...)
	return append(filter{{Code: unix.BPF_JMP | unix.BPF_JEQ, K: value, Jf: uint8(len(then))}}, then...)
}

func unlessEqual(value uint32, then filter) filter {
	return append(filter{{Code: unix.BPF_JMP | unix.BPF_JEQ, K: value, Jt: uint8(len(then))}}, then...)
}

func ifAnyBit(bits uint32, then filter) filter {
	return append(filter{{Code: unix.BPF_JMP | unix.BPF_JSET, K: bits, Jf: uint8(len(then))}}, then...)
}
