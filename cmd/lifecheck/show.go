package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/report/show"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// patternGenerations is the length of an animation of a pattern, which has none of its own.
const patternGenerations = 60

// formatByExtension is the seed format that an output file's name implies.
var formatByExtension = map[string]pattern.Format{
	".rle": pattern.RLE, ".cells": pattern.Cells, ".lif": pattern.Life106, ".txt": pattern.Picture,
	".pbm": pattern.PBM, ".pgm": pattern.PGM,
}

// shownFile has no form to be known by: a seed that show saved looks like one that somebody typed.
var shownFile = atomicfile.Kind{Name: "output of show", Proof: atomicfile.Receipt}

type showFlags struct {
	choice         show.Choice
	generation     int64
	animate, list  bool
	output, format string
	scale          int
	delay          time.Duration
}

func newShow(con console) *cobra.Command {
	var f showFlags
	cmd := &cobra.Command{
		Use:   "show SCENARIO|FILE|PATTERN",
		Short: "Look at a scenario or a pattern: as text, a picture, an animation or a seed file",
		Example: `  lifecheck show scenarios/life-20x20.yaml --case crowded --generation 2
  lifecheck show gosper-gun --animate
  lifecheck show glider --grid 12x12 --edges wrap --generation 48 --output glider.gif
  lifecheck show life100.txt --grid 20x20 --format rle`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case f.list:
				con.say("%s", strings.Join(pattern.Names(), "\n"))
				return nil
			case len(args) == 0:
				return badUsage("name a scenario, a pattern file, or a pattern from: lifecheck show --list")
			case f.generation < 0 || f.scale < 0 || f.delay < 0:
				return badUsage("--generation, --scale and --delay must not be negative")
			}
			c, err := show.Open(args[0], f.choice)
			if err != nil {
				return badInput(err)
			}
			if err := f.protect(cmd.Context(), args[0]); err != nil {
				return badInput(err)
			}
			if cmd.Flags().Changed("generation") {
				c.Generations, c.Until = f.generation, engine.Until{}
			} else if c.Generations == 0 && (f.animate || f.extension() == ".gif") {
				c.Generations = patternGenerations
			}
			return badInput(f.show(cmd.Context(), con, *c))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Int64VarP(&f.generation, "generation", "g", 0,
		"the generation `N` to show or to animate to (default: a scenario's last, a pattern's start)")
	flags.StringVar(&f.choice.Case, "case", "", "the scenario's case, by `NAME` (default: the first)")
	flags.BoolVar(&f.animate, "animate", false, "play the generations in the terminal")
	flags.StringVarP(&f.output, "output", "o", "", "write a `FILE`: .png, .gif (animated), .rle, .cells, .lif or .txt")
	flags.StringVar(&f.format, "format", "", "write the board in a seed `FORMAT`: "+list(pattern.WrittenFormats()))
	flags.IntVar(&f.scale, "scale", 0, "`PIXELS` to a cell (default: to suit a screen)")
	flags.DurationVar(&f.delay, "delay", 150*time.Millisecond, "the `TIME` for each frame of an animation")
	flags.StringVar(&f.choice.Grid, "grid", "",
		"a pattern's `GRID`, such as 20x30 (default: the file's, else infinite)")
	flags.StringVar(&f.choice.Edges, "edges", "", "a pattern's `EDGES`: dead, wrap, mirror, alive")
	flags.StringVar(&f.choice.Rule, "rule", "", "a pattern's `RULE` (default: the file's, else B3/S23)")
	flags.StringVar(&f.choice.Format, "input-format", "", "the `FORMAT` of a pattern file that has two readings")
	flags.StringVar(&f.choice.Base, "base", "", "`0` for a list of pairs that counts from 0")
	flags.BoolVar(&f.list, "list", false, "list the built-in patterns")
	complete(cmd, "format", pattern.WrittenFormats())
	complete(cmd, "input-format", pattern.Formats())
	return cmd
}

// protect refuses an output that would destroy something.
func (f showFlags) protect(ctx context.Context, subject string) error {
	if f.output == "" || f.output == "-" {
		return nil
	}
	inputs := atomicfile.Inputs{Files: []string{subject}}
	if show.IsScenario(subject) {
		suite, err := check.Load(ctx, []string{subject}, check.Options{})
		if err != nil {
			return err
		}
		inputs = inputsOf(suite.Entries)
	}
	return mayWrite(f.output, shownFile, inputs)
}

func (f showFlags) extension() string { return strings.ToLower(filepath.Ext(f.output)) }

func (f showFlags) show(ctx context.Context, con console, c scenario.Case) error {
	if f.output == "" && f.format == "" {
		animation, err := show.Record(ctx, c, f.animate)
		if err != nil {
			return err
		}
		return play(ctx, con.out, animation, f.delay)
	}
	if f.animate && f.extension() != ".gif" {
		return badUsage("--animate plays in the terminal; to keep an animation, use --output NAME.gif")
	}
	data, err := f.file(ctx, c)
	if err != nil {
		return err
	}
	if f.output == "" || f.output == "-" {
		_, err = con.out.Write(data)
		return err
	}
	if err := shownFile.Write(f.output, data); err != nil {
		return err
	}
	con.say("wrote %s", f.output)
	return nil
}

func (f showFlags) file(ctx context.Context, c scenario.Case) ([]byte, error) {
	switch ext := f.extension(); {
	case f.format != "" && (ext == ".png" || ext == ".gif"):
		return nil, badUsage("--format writes text, and %s names a picture; "+
			"leave out --format, or choose another name", f.output)
	case f.format != "":
		format, err := choose("--format", f.format, pattern.WrittenFormats())
		if err != nil {
			return nil, err
		}
		return show.Seed(ctx, c, format)
	case formatByExtension[ext] != "":
		return show.Seed(ctx, c, formatByExtension[ext])
	case ext != ".png" && ext != ".gif":
		return nil, badUsage("--output %s: end the name in .png, .gif, .rle, .cells, .lif, .pbm, .pgm or .txt, "+
			"or give --format", f.output)
	}
	animation, err := show.Record(ctx, c, f.extension() == ".gif")
	if err != nil {
		return nil, err
	}
	if f.extension() == ".gif" {
		return animation.GIF(f.scale, f.delay)
	}
	return animation.PNG(f.scale)
}

// onScreen crops a frame to the terminal, where its size is known.
func onScreen(out stream, text string) string {
	if f, ok := out.Writer.(*os.File); ok {
		if columns, rows, err := term.GetSize(int(f.Fd())); err == nil && rows > 0 && columns > 0 {
			return show.Crop(text, rows, columns)
		}
	}
	return text
}

// play draws each frame over the last on a terminal, and below it elsewhere.
func play(ctx context.Context, out stream, animation show.Animation, delay time.Duration) error {
	for i := range animation.Len() {
		text, err := animation.Text(i)
		if err != nil {
			return err
		}
		text = message.Printable(text)
		if out.terminal && animation.Len() > 1 {
			text = onScreen(out, text)
		}
		switch {
		case out.terminal && i > 0:
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(delay):
			}
			text = ansi.CursorHomePosition + strings.ReplaceAll(text, "\n", ansi.EraseLineRight+"\n")
		case out.terminal && animation.Len() > 1:
			text = ansi.EraseEntireScreen + ansi.CursorHomePosition + text
		case i > 0:
			text = "\n" + text
		}
		if _, err := io.WriteString(out, text); err != nil {
			return err
		}
	}
	return nil
}
