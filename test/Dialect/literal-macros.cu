// RUN: %rule %s
//--- global
#define PRI "d"
//--- device
const char format[] = "%"PRI; // shown
return format[1] == 'd';
