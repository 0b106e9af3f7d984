pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
cuda_err_tests(fetch cuda_err_fetch PkgConfig::httplib)
add_dependencies(fetch_tests cuda-err)
