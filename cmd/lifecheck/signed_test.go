package main

import (
	"path/filepath"
	"testing"
)

func TestAnyMemberOfAGradescopeGroupMaySign(t *testing.T) {
	t.Parallel()
	need(t, "sandbox", "python3")
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	write(t, in("lab.yaml"), `grid: 5x5
generations: 1
seed: {board: ".....\n.....\n.***.\n.....\n.....\n"}
program: {input: {file: life.txt, format: picture}}
grading: {signed: true}
`)
	write(t, in("metadata.json"), `{"users": [{"name": "Ann $(Doe)"}, {"name": "Bo Doe"}]}`)
	lifecheck(t, exitOK, in("lab.yaml"), "--update")
	for name, want := range map[string]int{"Bo Doe": exitOK, "Cy Smith": exitFailed} {
		write(t, in("life.py"), `print("By `+name+`\n.....\n..*..\n..*..\n..*..\n.....")`)
		lifecheck(t, want, in("lab.yaml"), "--program", in("life.py"), "--gradescope-metadata", in("metadata.json"))
	}
}
