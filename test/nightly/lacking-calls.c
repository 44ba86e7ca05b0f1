// Preloaded, it makes the calls that the variable LACKING names fail as on a file system without them.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#define UNLESS_LACKING(feature, error, name, ...) \
  if (!strcmp(getenv("LACKING"), feature)) return errno = error, -1; \
  return ((int (*)(const char *, const char *))dlsym(RTLD_NEXT, name))(__VA_ARGS__)

int link(const char *from, const char *to) { UNLESS_LACKING("hard links", EPERM, "link", from, to); }
int symlink(const char *from, const char *to) { UNLESS_LACKING("symbolic links", ENOTSUP, "symlink", from, to); }

int lockless(int file, int command, void *argument) __asm__("fcntl");
int lockless(int file, int command, void *argument) {
  if ((command == F_SETLK || command == F_GETLK) && !strcmp(getenv("LACKING"), "locks")) return errno = ENOLCK, -1;
  return ((int (*)(int, int, ...))dlsym(RTLD_NEXT, "fcntl"))(file, command, argument);
}
int lockless64(int file, int command, void *argument) __asm__("fcntl64");
int lockless64(int file, int command, void *argument) { return lockless(file, command, argument); }
