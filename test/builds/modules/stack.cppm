// A module that knows nothing of numatype, with inline, out-of-line and template code.
module;
#include <string>
export module stack;

export template <class T>
struct Link {
  T value;
  Link* next;
};

export struct Stack {
  Link<std::string>* top = nullptr;

  void push_out_of_line();
  inline void push_inline() { top = new Link<std::string>{std::string(40, 'i'), top}; }
  template <class Size>
  void push_template(Size size) {
    top = new Link<std::string>{std::string(size, 't'), top};
  }
};

void Stack::push_out_of_line() { top = new Link<std::string>{std::string(40, 'o'), top}; }
