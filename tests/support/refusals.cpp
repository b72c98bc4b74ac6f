// Preloaded into the command, this makes one call to the system fail as it does on some machines.
#include <cerrno>

#if defined(TOPOLIFE_REFUSES_pwrite)
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#endif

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
#elif defined(TOPOLIFE_REFUSES_pwrite)
// A full disk, as Open MPI's collective write reports it: a long write is lost, and seems to have succeeded.
ssize_t pwrite(int file, const void* bytes, size_t count, off_t place) {
  return count > 1 << 14 ? static_cast<ssize_t>(count) : syscall(SYS_pwrite64, file, bytes, count, place);
}
ssize_t pwritev(int file, const iovec* parts, int count, off_t place) {
  ssize_t done = 0;
  for (int k = 0; k < count; ++k) done += pwrite(file, parts[k].iov_base, parts[k].iov_len, place + done);
  return done;
}
ssize_t writev(int file, const iovec* parts, int count) {
  const off_t place = lseek(file, 0, SEEK_CUR);
  return place < 0 ? syscall(SYS_writev, file, parts, count) : pwritev(file, parts, count, place);
}
#elif defined(TOPOLIFE_REFUSES_pthread_create)
int pthread_create(void* /*thread*/, const void* /*attributes*/, void* (* /*start*/)(void*), void* /*argument*/) {
  return EAGAIN;
}
#endif
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
