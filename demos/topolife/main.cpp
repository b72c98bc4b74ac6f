// topolife: the command as one process.
#include "command/options/command_line.hpp"

#include <iostream>

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  return command::announce(command::obey(argc, argv, command::crew{}));
}
