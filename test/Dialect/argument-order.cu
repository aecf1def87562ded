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
  static int difference(int a, int b, int scale = 1) { return (a - b) * scale; }
  static std::string joined(const std::string &a, std::string &&b) { return a + b; }
  static void store(int &out, int a, int b) { out = a - b; }
  static int &chosen(int a, int b, int *from) { return from[a > b]; }
  int listed(int a, ...) { return counter - a; }
  int first, second;
};
struct Listed { Listed(std::initializer_list<int> a, float2 b, int c) : last(*a.begin() > b.x && b.x > c) {} bool last; };
float2 global = make_float2(next(), next());
int compare(std::string a, std::string b) { return a.compare(b); }
//--- host
float2 made = make_float2(next(), next()); // shown
Pair pair(next(), next()), braced{next(), next()}, *on_heap = new Pair(next(), next());
int stored[2] = {}, (*pointer)(int, int, int) = Pair::difference;
Pair::store(stored[0], next(), next());
Pair::chosen(next(), next(), stored) = 5;
std::string both = Pair::joined(text(), text());
counter = 0;
return Listed({next()}, {1.f * next()}, next()).last && stored[0] == 1 && stored[1] == 5 && both.front() > both.back() && Pair::difference(next(), next()) == 1 &&
       pair.difference(next(), next(), 2) == 2 && pointer(next(), next(), 1) == 1 && !pair.listed(next(), next()) &&
       [](int a, int b) { return a - b; }(next(), next()) == 1 &&
       global.x > global.y && made.x > made.y && pair.first > pair.second && braced.first < braced.second &&
       on_heap->first > on_heap->second && on_heap->minus(next(), next()) == 1 &&
       pair.Pair::minus(next(), next()) == 1 && pair(next(), next()) == 1 && compare(text(), text()) > 0;
