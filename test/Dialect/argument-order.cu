// RUN: %rule %s
//--- global
#ifndef __CUDACC_RTC__
#include <string>
#endif
//--- declarations
int counter;
int next() { return ++counter; }
std::string text() { return std::string(20, '0' + next()); }
struct Pair {
  Pair(int a, const int &b) : first(a), second(b) {}
  virtual int minus(int a, long b) { return a - b; }
  int operator()(int a, int b) { return a - b; }
  int first, second;
};
float2 global = make_float2(next(), next());
int compare(std::string a, std::string b) { return a.compare(b); }
//--- host
float2 made = make_float2(next(), next()); // shown
Pair pair(next(), next()), braced{next(), next()}, *on_heap = new Pair(next(), next());
counter = 0;
return global.x > global.y && made.x > made.y && pair.first > pair.second && braced.first < braced.second &&
       on_heap->first > on_heap->second && on_heap->minus(next(), next()) == 1 &&
       pair.Pair::minus(next(), next()) == 1 && pair(next(), next()) == 1 && compare(text(), text()) > 0;
