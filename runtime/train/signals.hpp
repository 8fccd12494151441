#pragma once

namespace ingot::internal {

/// While any exists, SIGINT and SIGTERM set a flag and do not end the process.
class signal_watch {
 public:
  signal_watch();
  signal_watch(const signal_watch&) = delete;
  signal_watch& operator=(const signal_watch&) = delete;
  ~signal_watch();

  bool was_signalled() const;
};

}  // namespace ingot::internal
