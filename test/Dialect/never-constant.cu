// RUN: %rule %s
//--- declarations
inline int sensor() { return 1; }
constexpr int doubled() { return 2 * sensor(); } // shown
