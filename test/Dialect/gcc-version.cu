// RUN: %rule %s
//--- declarations
enum { Version = __GNUC__ }; // shown
//--- device
return Version > 4 && __GNUC__ == Version;
//--- host
return __GNUC__ * 100 + __GNUC_MINOR__ > 500;
