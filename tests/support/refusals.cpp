// Preloaded into the command, this makes one call to the system fail as it does on some machines.
#include <cerrno>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {
#if defined(TOPOLIFE_REFUSES_rename)
int rename(const char* /*from*/, const char* /*to*/) { return errno = EBUSY, -1; }
#elif defined(TOPOLIFE_REFUSES_fchown)
int fchown(int /*file*/, unsigned /*owner*/, unsigned /*group*/) { return errno = EPERM, -1; }
#elif defined(TOPOLIFE_REFUSES_fsetxattr)
int fsetxattr(int /*file*/, const char* /*name*/, const void* /*value*/, unsigned long /*size*/, int /*flags*/) {
  return errno = EPERM, -1;
}
#elif defined(TOPOLIFE_REFUSES_pthread_create)
int pthread_create(void* /*thread*/, const void* /*attributes*/, void* (* /*start*/)(void*), void* /*argument*/) {
  return EAGAIN;
}
#endif
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
