#include "tune/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <system_error>

namespace tune {
namespace {

constexpr int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
std::atomic<bool> was_signalled{false};

void check_call(int result, const char* name) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), name);
}

/// Waits a moment for something to read, or for the other end to close.
bool is_readable(int descriptor) {
  pollfd wanted{descriptor, POLLIN, 0};
  return poll(&wanted, 1, 50) > 0;
}

/// What one read gives, which from a worker's socket is one message. It is empty at the end.
std::string read_some(int descriptor) {
  std::string bytes(1 << 14, '\0');
  const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, bytes.data(), bytes.size()));
  bytes.resize(std::max<ssize_t>(count, 0));
  return bytes;
}

int wait_for(pid_t process) {
  int status = -1;
  TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  return status;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// The program leads a process group of its own. Returns 0 and sets errno if it cannot start.
pid_t spawn(const std::vector<std::string>& words, const std::filesystem::path& folder, int output) {
  std::vector<std::string> environment = {"TMPDIR=."};
  for (char** each = environ; *each != nullptr; ++each) {
    if (std::string_view(*each).substr(0, 7) != "TMPDIR=") environment.emplace_back(*each);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) posix_spawn_file_actions_adddup2(&actions, output, stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = 0;
  const int error = posix_spawnp(&process, words[0].c_str(), &actions, &attributes, pointers_to(words).data(),
                                 pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  return error == 0 ? process : 0;
}

// The first byte of a worker's reply.
constexpr char answered = 'a', failed = 'f', spoiled = 's';

}  // namespace

interruption::interruption() {
  was_signalled = false;
  for (const int number : stop_signals) {
    const auto before = std::signal(number, [](int) { was_signalled = true; });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup
  }
}

interruption::~interruption() {
  for (const int number : stop_signals) {
    if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

bool interruption::happened() { return was_signalled; }

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

program_result run_program(const std::vector<std::string>& words, const std::filesystem::path& folder,
                           const std::function<bool()>& must_stop) {
  int ends[2];
  check_call(pipe2(ends, O_CLOEXEC), "pipe");
  const pid_t process = spawn(words, folder, ends[1]);
  program_result result{false, process == 0 ? words[0] + ": " + std::generic_category().message(errno) : ""};
  close(ends[1]);
  if (process != 0) {
    setpriority(PRIO_PGRP, process, 19);
    // A worker that starts meanwhile may inherit the pipe, so its end does not tell that the program has ended.
    siginfo_t ended{};
    while (ended.si_pid == 0 && !must_stop()) {
      if (is_readable(ends[0])) result.output += read_some(ends[0]);
      if (waitid(P_PID, process, &ended, WEXITED | WNOHANG | WNOWAIT) != 0) break;
    }
    kill(-process, SIGKILL);
    result.succeeded = wait_for(process) == 0;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    for (std::string rest; !(rest = read_some(ends[0])).empty();) result.output += rest;
  }
  close(ends[0]);
  return result;
}

void worker::start() {
  int ends[2];
  check_call(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends), "socketpair");
  const pid_t process = fork();
  check_call(process, "fork");
  socket_ = ends[process == 0 ? 1 : 0];
  close(ends[process == 0 ? 0 : 1]);
  if (process == 0) serve();
  process_ = process;
}

void worker::end() {
  if (process_ == 0) return;
  close(socket_);
  kill(process_, SIGKILL);
  wait_for(process_);
  process_ = 0;
}

void worker::serve() const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // A kernel that hangs must not outlive the command.
  for (std::string request; !(request = read_some(socket_)).empty();) {
    std::string reply;
    try {
      reply = answered + serve_(request);
    } catch (const worker_spoiled& error) {
      reply = spoiled + std::string(error.what());
    } catch (const std::exception& error) {
      reply = failed + std::string(error.what());
    }
    send(socket_, reply.data(), reply.size(), MSG_NOSIGNAL);
  }
  _exit(0);
}

std::string worker::exchange(const std::string& request, std::chrono::duration<double> patience) {
  if (process_ == 0) start();
  send(socket_, request.data(), request.size(), MSG_NOSIGNAL);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!is_readable(socket_)) {
    if (std::chrono::steady_clock::now() < deadline && !interruption::happened()) continue;
    end();
    throw std::runtime_error("it did not end in time.");
  }
  const std::string reply = read_some(socket_);
  if (reply.empty() || reply[0] == spoiled) end();
  if (reply.empty()) throw std::runtime_error("it crashed.");
  if (reply[0] != answered) throw std::runtime_error(reply.substr(1));
  return reply.substr(1);
}

}  // namespace tune
