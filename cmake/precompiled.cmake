# Reading the libraries' headers takes longer than compiling most of our files, so each target reads them once.
# Our own headers are left out: changing one then rebuilds only the files that include it.
set(kernel_headers <algorithm> <cmath> <memory> <span> <vector> <hwy/highway.h>)
set(core_headers <algorithm> <cmath> <deque> <functional> <map> <memory> <numeric> <optional> <ranges> <set> <span>
    <string> <unordered_map> <variant> <vector> <fmt/format.h>)
set(import_headers ${core_headers} <filesystem> <fstream> <nlohmann/json.hpp>)
set(test_headers ${import_headers} <random> <catch2/catch_test_macros.hpp> <catch2/generators/catch_generators.hpp>
    <catch2/matchers/catch_matchers_all.hpp>)
