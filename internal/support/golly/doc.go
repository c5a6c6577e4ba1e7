// Package golly holds no code, only the tests that compare the engine with two
// outside authorities: Golly's bgolly, and the Life Lexicon that Golly installs.
package golly
