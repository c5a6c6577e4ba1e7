/* Stands in for iostream.h and its kin, from before the standard library had a namespace.
   Only the names of that time are let out, so that a global called "count" or "next" is no clash. */
#ifndef LIFECHECK_STREAMS
#define LIFECHECK_STREAMS
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
using std::cin; using std::cout; using std::cerr; using std::clog;
using std::endl; using std::ends; using std::flush; using std::ws;
using std::ios; using std::istream; using std::ostream; using std::iostream; using std::streambuf;
using std::ifstream; using std::ofstream; using std::fstream; using std::filebuf;
using std::setw; using std::setfill; using std::setprecision; using std::setiosflags; using std::resetiosflags;
using std::string; using std::getline;
#define nocreate in
#define noreplace out
#endif
