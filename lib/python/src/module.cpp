#include "module.hpp"

#include "worlds.hpp"

#ifdef TOPOLIFE_HAS_readers
#include <topolife/readers.hpp>
#endif

namespace topolife::python {
namespace {

void raise(const nb::object& exception) { PyErr_SetObject(exception.type().ptr(), exception.ptr()); }

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const raised_in_python& problem) {
    problem.raise_again();
  } catch (const outgrown_error& problem) {
    raise(from_package("_errors", "outgrown")(to_text(problem.what()), native_world{problem.reached()}));
  } catch (const limit_error& problem) {
    raise(from_package("_errors", "LimitError")(to_text(problem.what())));
  } catch (const file_error& problem) {
    raise(from_package("_errors", "file_error")(problem.code().value(), to_text(problem.what())));
  } catch (const error& problem) {
    raise(from_package("_errors", "InputError")(to_text(problem.what())));
  }
}

void bind_all(nb::module_& module) {
  nb::set_leak_warnings(false);  // A daemon thread keeps its worlds to the end.
  nb::register_exception_translator(translate);
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(prepare_for_exit));

  module.attr("version") = TOPOLIFE_VERSION;
  module.def("memory_budget", memory_budget, in_library());
  module.def("set_memory_budget", set_memory_budget, in_library());
  bind_stencils(module);
  bind_spaces(module);
  bind_shapes(module);
  bind_views(module);
  bind_worlds(module);
  bind_rules(module);
  bind_files(module);
  bind_laws(module);
#ifdef TOPOLIFE_HAS_readers
  use_optional_readers();
#endif
#ifdef TOPOLIFE_HAS_pictures
  bind_pictures(module);
#endif
#ifdef TOPOLIFE_HAS_search
  bind_search(module);
#endif
}

}  // namespace
}  // namespace topolife::python

// NOLINTNEXTLINE(misc-use-anonymous-namespace, performance-unnecessary-value-param)
NB_MODULE(_native, module) { topolife::python::bind_all(module); }
