package java

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// javacJVM are the options of the JVM that javac runs in. A compile is over before the
// optimising JIT would pay, and loads only the JDK's own classes, which need no verifying.
var javacJVM = slices.Concat(jvmOptions,
	[]string{"-XX:TieredStopAtLevel=1", "-XX:-BytecodeVerificationRemote", "-Xms64m", "-Xss16m"})

// runJavac compiles the sources, which are in the box, into classFolder.
func runJavac(ctx context.Context, b *build.Builder, classPath, sources []string) error {
	args := slices.Concat([]string{
		"-encoding", "UTF-8", "-nowarn", "-Xlint:none", "-Xmaxerrs", "50",
		// javac must run no code of the student's, and would look for plugins on the class path.
		"-proc:none", "-processorpath", classFolder,
		// Joining strings the old way makes every run start sooner.
		"-XDstringConcat=inline",
		"-d", classFolder, "-sourcepath", classFolder, "-cp", build.PathList(classPath),
	}, sources)
	const server = "WarmJavac.java"
	code, err := standIns.ReadFile("standins/" + server)
	if err != nil {
		return err
	}
	warm := build.WarmCompiler{
		Tool: "java", Args: slices.Concat(javacJVM, []string{"-Xmx192m", server}),
		Files: fileset.Set{{Path: server, Data: code}},
	}
	if done, err := b.RunWarm(ctx, warm, args); done || err != nil {
		return err
	}
	cold := []string{"-J-Xmx1g"}
	for _, option := range javacJVM {
		cold = append(cold, "-J"+option)
	}
	_, err = b.Run(ctx, "javac", append(cold, args...)...)
	return err
}
