package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func (s *Sandbox) prepareBubblewrap() (err error) {
	if s.bwrap, err = exec.LookPath("bwrap"); err != nil {
		return errors.New("bwrap is not installed; its package is called bubblewrap")
	}
	if s.dropsRoot() {
		return s.shareSelf()
	}
	return nil
}

// bubblewrapArgs returns bwrap's options for a run in b that sees v.
//
// --die-with-parent is left out: it follows the thread that started bwrap, and
// misses an early death. The shim's lifeline does its work.
func (b *Box) bubblewrapArgs(v view) []string {
	args := []string{
		"--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--as-pid-1", "--hostname", "lifecheck",
		"--bind", b.temp(), innerTemp,
	}
	m := mounts{sandbox: b.sandbox}
	// Each folder comes before what lies in it, which then needs no mount of its own.
	slices.SortFunc(v, func(a, b visiblePath) int { return strings.Compare(a.Target, b.Target) })
	for _, s := range v {
		m.show(s)
	}
	slices.SortFunc(v, func(a, b visiblePath) int { return strings.Compare(a.Path, b.Path) })
	for _, s := range v {
		m.link(s)
	}
	args = append(args, m.args...)
	for _, dir := range m.covers {
		args = append(args, "--remount-ro", dir)
	}
	return append(args,
		"--proc", "/proc", "--dev", "/dev", "--bind", b.temp(), "/dev/shm", "--bind", b.Dir, innerBox,
		"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/")
}

// mounts builds the options that show a view.
type mounts struct {
	sandbox *Sandbox
	args    []string
	// bound lists what is mounted so far, each at its true path.
	bound view
	// covers are the empty folders laid over secret ones.
	covers []string
}

func (m *mounts) show(s visiblePath) {
	switch {
	case m.visible(s.Target), !m.sandbox.reaches(s.Target):
	case within(m.sandbox.home.dir, s.Target) || within(innerTemp, s.Target):
		// Mounted whole, it would show boxes that are made later, and cover the
		// program's own temporary folder.
		hidden := append(slices.Clip(s.Hidden), filepath.Join(innerTemp, homePrefix))
		for _, part := range pathsAround(s.Target, hidden) {
			if !m.visible(part) && m.sandbox.reaches(part) {
				m.args = append(m.args, "--ro-bind-try", part, part)
				m.bound = append(m.bound, visiblePath{Target: part})
			}
		}
	default:
		m.args = append(m.args, "--ro-bind", s.Target, s.Target)
		m.bound = append(m.bound, s)
		for _, secret := range s.Hidden {
			m.hide(secret)
		}
	}
}

// link gives a target its other name. A second mount would show its secrets.
func (m *mounts) link(s visiblePath) {
	if s.Path != s.Target && !m.visible(s.Path) {
		m.args = append(m.args, "--symlink", s.Target, s.Path)
		m.bound = append(m.bound, visiblePath{Target: s.Path})
	}
}

func (m *mounts) hide(secret string) {
	info, err := os.Stat(secret)
	switch {
	case err != nil, !m.sandbox.reaches(secret):
		// Out of reach already, and bwrap could not mount on it.
	case info.IsDir():
		m.args = append(m.args, "--tmpfs", secret)
		m.covers = append(m.covers, secret)
	default:
		m.args = append(m.args, "--ro-bind", os.DevNull, secret)
	}
}

func (m *mounts) visible(path string) bool {
	for _, s := range m.bound {
		if within(path, s.Target) && !withinAny(path, s.Hidden) {
			return true
		}
	}
	return false
}

// explainBubblewrap adds a hint to the error from bwrap, where one is known.
func explainBubblewrap(stderr string) string {
	const hint = "user namespaces are denied, as in Docker or by Ubuntu's AppArmor; --sandbox landlock needs none"
	for _, sign := range []string{"uid map", "RTM_NEWADDR", "namespace"} {
		if strings.Contains(stderr, sign) {
			return stderr + " (" + hint + ")"
		}
	}
	return stderr
}
