// The tool as a process: signals, full disks, terminals, memory and MPI.
#include <fcntl.h>
#include <sys/resource.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "runtime/rows.hpp"
#include "tool/session.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

const std::string endless = " --validation 0 --steps 1000000000000";

void wait_until(const std::function<bool()>& has_happened) {
  using namespace std::chrono_literals;
  for (int tries = 0; tries < 12'000 && !has_happened(); ++tries) std::this_thread::sleep_for(10ms);
  CHECK(has_happened());
}

/// The step that a checkpoint holds, as the tool reports it when asked for a shorter run.
std::size_t step_of(const session& in, const std::string& checkpoint) {
  const std::string message =
      in.shell("./tool " + train_species + " --validation 0 --steps 1 --resume --out w --checkpoint " +
               checkpoint)
          .err;
  const std::size_t place = message.find("after step ");
  REQUIRE(place != std::string::npos);
  return std::stoul(message.substr(place + 11));
}

void check_resumes_to_the_same_bits(const session& in, const std::string& checkpoint) {
  const std::string run =
      train_species + " --validation 0 --steps " + std::to_string(step_of(in, checkpoint) + 500);
  check_holds(in.tool(run + " --out w --resume --checkpoint " + checkpoint).err, {"resuming after step"});
  in.tool(run + " --out unbroken");
  CHECK(in.read("w") == in.read("unbroken"));
}

std::string mpirun() {
  if (std::string_view(MPIEXEC).empty()) SKIP("built without MPI");
  return "'" MPIEXEC "'";
}

}  // namespace

TEST_CASE("Ctrl-C writes a checkpoint, from which the run ends with the same bits") {
  const session in;
  const pid_t process = in.start("exec ./tool " + train_species + endless + " --out w --checkpoint c");
  wait_until([&] { return in.has("c"); });
  kill(process, SIGINT);
  const outcome result = in.finish(process);
  CHECK(result.status == 130);
  CHECK_FALSE(in.has("w"));
  check_holds(result.err, {"--resume", "after step " + std::to_string(step_of(in, "c")) + ";"});
  check_resumes_to_the_same_bits(in, "c");
}

TEST_CASE("a killed run resumes to the same bits, but not on other data") {
  const session in;
  const pid_t process = in.start("exec ./tool " + train_species + endless + " --out w --checkpoint c");
  wait_until([&] { return in.has("c"); });
  kill(process, SIGKILL);
  CHECK(in.finish(process).status == 128 + SIGKILL);
  check_resumes_to_the_same_bits(in, "c");
  in.shell("sed -i s/,18.7,/,18.8,/ penguins.csv");
  in.check_mistake(train_species + endless + " --out w --checkpoint c --resume", {"other data"});
}

TEST_CASE("a full disk leaves earlier weights, checkpoints and predictions whole") {
  const session in;
  const std::string train = train_species + " --out w --validation 0 --steps ";
  const std::string predict = "classifier predict penguins.csv --weights w --out p.csv";
  in.tool(train + "1 --checkpoint c");
  in.tool(predict);
  const auto state = [&] { return in.shell("ls -A; cksum w c p.csv").out; };
  const std::string before = state();
  // Two blocks of 512 bytes, and no less: LLVM's OpenMP keeps a file of 1,024 in /dev/shm, named after the
  // process. One that it cannot fill stays there empty, and kills the next process that gets that number.
  for (const std::string& arguments : {train + "2", train + "2 --checkpoint c --resume", predict}) {
    const outcome result = in.shell("ulimit -f 2; ./tool " + arguments);
    CHECK(result.status == 2);
    check_holds(result.err, {"too large"});
    CHECK(state() == before);
  }
}

TEST_CASE("progress is plain lines in a pipe, and a bar on a terminal") {
  const session in;
  const std::string lines = in.tool(train_species + " --steps 100 --out w").err;
  check_holds(lines, {"step 100 of 100", "loss", "left\n"});
  CHECK(lines.find_first_of("\r\x1b") == std::string::npos);

  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  const pid_t process =
      in.start("exec ./tool " + train_species + endless + " --out w 2>" + ptsname(terminal));
  std::string shown;
  for (char letter = 0; !shown.ends_with("left\x1b") && read(terminal, &letter, 1) == 1;) shown += letter;
  kill(process, SIGTERM);
  CHECK(in.finish(process).status == 130);
  close(terminal);
  check_holds(shown, {"[", "] epoch", "loss", "left"});
  CHECK(in.has("w.checkpoint"));
}

TEST_CASE("predict streams: ten times the rows take no more memory") {
  const session in;
  network<slope>().save(in / "w");
  const auto peak_kilobytes = [&](const std::string& rows) {
    in.shell("seq " + rows + " > x.csv");
    // A sanitizer would hold on to freed memory.
    const pid_t process =
        in.start("ASAN_OPTIONS=quarantine_size_mb=0 exec ./tool slope predict x.csv --weights w --out p.npy");
    int status = 0;
    rusage usage{};
    wait4(process, &status, 0, &usage);
    REQUIRE(status == 0);
    CHECK(array_reader(in / "p.npy").rows() == std::stoul(rows));
    return usage.ru_maxrss;
  };
  const long few = peak_kilobytes("500000");
  CHECK(peak_kilobytes("5000000") < few + 10'000);
}

TEST_CASE("MPI processes match one process, with uneven shares, batch norm and dropout") {
  const session in;
  const auto check_matches = [&](const ingot_table& table, const std::string& arguments,
                                 const char* processes) {
    in.tool(arguments + " --out alone");
    const outcome result = in.shell(mpirun() + " -n " + processes + " ./tool " + arguments + " --out shared");
    CAPTURE(arguments, result.err);
    REQUIRE(result.status == 0);
    CHECK(result.out.find("Saved") == result.out.rfind("Saved"));
    CHECK(difference(any_network(table, in / "shared"), any_network(table, in / "alone")) < 1e-5);
  };
  check_matches(network<classifier>().table(), train_species + " --batch 37 --steps 12", "2");
  // In the last batch, of one row, two processes have none.
  check_matches(
      network<detector>().table(),
      "detector train penguins.csv --features bill_length_mm,bill_depth_mm,body_mass_g --target sex "
      "--validation 0 --batch 83 --steps 6",
      "3");
}

TEST_CASE("when an MPI process fails the job ends with a message, and the checkpoint stands") {
  const session in;
  const std::string train = "./tool " + train_species + endless + " --out w --checkpoint c";
  const pid_t job = in.start("exec " + mpirun() + " -n 1 " + train +
                             " : -n 1 sh -c 'echo $$ > second; exec " + train + "'");
  wait_until([&] { return in.has("c"); });
  kill(std::stoi(in.read("second")), SIGKILL);
  const outcome killed = in.finish(job);
  CHECK(killed.status != 0);
  check_holds(killed.out + killed.err, {"Killed"});
  CHECK_FALSE(in.has("w"));
  CHECK(step_of(in, "c") > 1);

  const std::string checkpoint = in.read("c");
  const auto with_second = [&](const std::string& flags) {
    const outcome result = in.shell(mpirun() + " -n 1 " + train + " : -n 1 " + train + flags);
    CHECK(result.status != 0);
    return result.err;
  };
  check_holds(with_second(" --init absent"), {"absent", "process 1 of 2"});
  check_holds(with_second(" --seed 1"), {"processes differ"});
  CHECK(in.read("c") == checkpoint);
}
