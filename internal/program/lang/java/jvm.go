package java

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// tempOption is needed since the JVM takes no notice of TMPDIR.
const tempOption = "-Djava.io.tmpdir="

// jvmOptions make the JVM start quickly, and behave alike on every machine.
var jvmOptions = []string{
	// Older releases lack some of the options here.
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions",
	// Moving the JDK's archive of classes to a random address would copy all of it.
	"-XX:ArchiveRelocationMode=0",
	"-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto", "-Djava.awt.headless=true",
	"-Duser.language=en", "-Duser.country=US",
	"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
}

// lateJIT makes a method wait for some thousands of calls before it is compiled. The JVM would
// otherwise spend a quarter of a short run on its own start-up code. Loops wait no longer than usual.
var lateJIT = []string{
	"-XX:Tier3InvocationThreshold=4000", "-XX:Tier3MinInvocationThreshold=2000", "-XX:Tier3CompileThreshold=40000",
	"-XX:Tier4InvocationThreshold=20000", "-XX:Tier4MinInvocationThreshold=6000", "-XX:Tier0InvokeNotifyFreqLog=10",
}

func heap(limit int64) []string { return []string{"-Xms8m", maxHeap(limit)} }

func maxHeap(limit int64) string { return fmt.Sprintf("-Xmx%dm", build.HeapMiB(limit)) }

// shellEnv limits the heap. Left to itself, a JVM keeps garbage up to a quarter of the machine's memory.
func shellEnv(heapLimit int64, tempFolder string) []string {
	return []string{"JAVA_TOOL_OPTIONS=" + maxHeap(heapLimit) + ` "` + tempOption + tempFolder + `"`}
}

// Error occurred during initialization of VM
var noJVM = lazy.Regexp(`\A(?:.*\n)?(?:Error occurred during initialization of|` +
	`Error: Could not create the Java Virtual|#\n# There is insufficient memory)`)

// brokenJVM returns an error if a run failed because no JVM can start.
func brokenJVM(run build.FailedRun) error {
	if !noJVM().Match(run.Stdout) && !noJVM().Match(run.Stderr) {
		return nil
	}
	failed, err := run.Fails("java", append(heap(run.Memory), "-version")...)
	if err != nil || !failed {
		return err
	}
	said := build.Capped(string(slices.Concat(run.Stdout, run.Stderr)))
	return fmt.Errorf("java cannot start (on Debian and Ubuntu, reinstall %s): %s", debianPackage, said)
}
