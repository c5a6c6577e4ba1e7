/* Stands in for vector.h and its kin, from before the standard library had a namespace. */
#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <vector>
using namespace std;
