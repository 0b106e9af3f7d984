cuda_err_tests(write cuda_err_write ZLIB::ZLIB)
