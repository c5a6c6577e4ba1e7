package engine_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/lifecheck/lifecheck/engine"
)

var life = engine.Rule{Born: []int{3}, Survives: []int{2, 3}}

// draw returns a board with a picture at its top left.
func draw(g engine.Grid, rows ...string) *engine.Board {
	board, err := engine.NewBoard(g)
	if err != nil {
		log.Fatal(err)
	}
	for row, text := range rows {
		for column, glyph := range text {
			if glyph != '*' {
				continue
			}
			if err := board.Set(engine.Point{Row: row, Column: column}, engine.Alive); err != nil {
				log.Fatal(err)
			}
		}
	}
	return board
}

// A blinker turns upright.
func Example() {
	a := engine.Automaton{Grid: engine.Grid{Rows: 3, Columns: 3}, Rule: life}
	s, err := engine.Start(a, draw(a.Grid, "...", "***"))
	if err != nil {
		log.Fatal(err)
	}
	if err := s.Advance(context.Background(), 1); err != nil {
		log.Fatal(err)
	}
	for p := range s.Board().Cells() {
		fmt.Println(p.Row, p.Column)
	}
	// Output:
	// 0 1
	// 1 1
	// 2 1
}

// The R-pentomino has 116 cells for good, six gliders among them.
func ExampleSimulation_Advance() {
	a := engine.Automaton{Grid: engine.Grid{Infinite: true}, Rule: life}
	s, err := engine.Start(a, draw(a.Grid, ".**", "**.", ".*."))
	if err != nil {
		log.Fatal(err)
	}
	if err := s.Advance(context.Background(), 1e12); err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Board().Population())
	// Output: 116
}

func ExampleSimulation_AdvanceUntil() {
	a := engine.Automaton{Grid: engine.Grid{Infinite: true}, Rule: life}
	diehard := draw(a.Grid, "......*.", "**......", ".*...***")
	s, err := engine.Start(a, diehard)
	if err != nil {
		log.Fatal(err)
	}
	ended, err := s.AdvanceUntil(context.Background(), 1000, engine.Until{Extinct: true})
	fmt.Println(ended, s.Generation(), err)
	// Output: true 130 <nil>
}

func ExampleClassify() {
	a := engine.Automaton{Grid: engine.Grid{Rows: 20, Columns: 20}, Edges: engine.EdgesWrap, Rule: life}
	fate, err := engine.Classify(context.Background(), a, draw(a.Grid, ".*.", "..*", "***"), 100)
	fmt.Printf("%+v %v\n", fate, err)
	// Output: {Kind:spaceship Period:4 Shift:{Row:1 Column:1 Layer:0} Settles:0} <nil>
}

func ExampleParseRule() {
	n, err := engine.ParseRule("HighLife:T30,20")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(n.Rule.Born, n.Rule.Survives, n.Grid, n.Edges)

	_, err = engine.ParseRule("Seed")
	fmt.Println(err)
	// Output:
	// [3 6] [2 3] 20x30 wrap
	// rule "Seed": no rule has this name; did you mean "Seeds"?
}

func ExampleAutomaton_Validate() {
	a := engine.Automaton{Grid: engine.Grid{Infinite: true}, Edges: engine.EdgesWrap, Rule: life}
	if fault, ok := errors.AsType[*engine.PartError](a.Validate()); ok {
		fmt.Println(fault.Part, "against", fault.With)
	}
	// Output: edges against grid
}
