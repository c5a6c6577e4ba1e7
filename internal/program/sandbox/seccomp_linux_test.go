package sandbox

import (
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/unix"
)

func TestALayerWithoutSeccompWarns(t *testing.T) {
	if _, known := auditArch[runtime.GOARCH]; !known {
		t.Skip("the test's own filter needs seccomp")
	}
	if warning := openLayer(t, Auto).Warning(); warning != "" {
		t.Errorf("warned with seccomp: %s", warning)
	}
	// What this thread starts now gets the answer of a kernel without filters.
	// The thread stays locked, so that it ends with the test.
	runtime.LockOSThread()
	must(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	must(t, install(slices.Concat(
		load(callAt),
		ifEqual(unix.SYS_PRCTL, load(firstArgumentAt), ifEqual(unix.PR_SET_SECCOMP, refuse(unix.EINVAL)), allow()),
		allow(),
	)))
	if warning := openLayer(t, Auto).Warning(); warning != noSeccompWarning {
		t.Errorf("got the warning %q without seccomp", warning)
	}
}
