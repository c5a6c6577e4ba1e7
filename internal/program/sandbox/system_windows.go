package sandbox

import (
	"os"

	"golang.org/x/sys/windows"
)

// A home that a killed lifecheck left is the system's to clear, with the rest of
// the temporary folder.
func (*home) claim() error { return nil }

func removeAbandonedHomes(string) {}

// systemEnv returns the settings without which Windows programs do not start.
func systemEnv(temp string) []string {
	env := []string{"TEMP=" + temp, "TMP=" + temp, "USERPROFILE=" + temp, "LOCALAPPDATA=" + temp}
	for _, name := range []string{"SystemRoot", "SystemDrive", "ComSpec", "PATHEXT"} {
		env = append(env, name+"="+os.Getenv(name))
	}
	return env
}

// diskFull reports whether a write under dir may have failed for want of room.
func diskFull(dir string) bool {
	var free uint64
	name, err := windows.UTF16PtrFromString(dir)
	return err == nil && windows.GetDiskFreeSpaceEx(name, &free, nil, nil) == nil && free < minFree
}
