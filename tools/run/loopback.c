// Loaded into the desktop mGBA, where it binds the GDB stub to the loopback address, whatever mGBA asks for.
#define _DEFAULT_SOURCE
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#ifdef __APPLE__
#define systemBind bind
#else
#include <sys/syscall.h>
#define systemBind(socket, address, size) syscall(SYS_bind, socket, address, size)
#endif

static int bindStubToLoopback(int socket, const struct sockaddr *address, socklen_t size) {
  const struct sockaddr_in *asked = (const struct sockaddr_in *)address;
  const struct sockaddr_in6 *asked6 = (const struct sockaddr_in6 *)address;
  if (address->sa_family == AF_INET && asked->sin_port == htons(GDB_PORT)) {
    struct sockaddr_in local = *asked;
    local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return systemBind(socket, (struct sockaddr *)&local, sizeof local);
  }
  if (address->sa_family == AF_INET6 && asked6->sin6_port == htons(GDB_PORT)) {
    struct sockaddr_in6 local = *asked6;
    local.sin6_addr = in6addr_loopback;
    return systemBind(socket, (struct sockaddr *)&local, sizeof local);
  }
  return systemBind(socket, address, size);
}

#ifdef __APPLE__
__attribute__((used, section("__DATA,__interpose"))) static const void *const swap[] = {bindStubToLoopback, bind};
#else
int bind(int socket, const struct sockaddr *address, socklen_t size) {
  return bindStubToLoopback(socket, address, size);
}
#endif

// A probe repeats what this very process has printed. So mGBA's version comes back only if the library is in mGBA, and
// not just in a launcher.
static char printed[BUFSIZ];
static int reply = -1;

__attribute__((constructor)) static void beginProbe(void) {
  if (!getenv("CARTWRIGHT_LOOPBACK_PROBE")) return;
  reply = dup(STDOUT_FILENO);
  setvbuf(stdout, printed, _IOFBF, sizeof printed - 1);
}

__attribute__((destructor)) static void endProbe(void) {
  if (reply >= 0) dprintf(reply, "\nloopback only: %s\n", printed);
}
