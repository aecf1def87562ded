// RUN: %rule %s
// FLAGS: -std=c++20
//--- declarations
struct Base { Base() = default; double weight; int id; int size() { return sizeof(Base); } }; // shown
struct Item : Base { int count; }; // shown
template <class U> struct Pair { Pair() = default; double first; U second; };
struct Triple : Pair<int> { int third; };
static_assert(sizeof(Item) == 16 && sizeof(Triple) == 16); // shown
