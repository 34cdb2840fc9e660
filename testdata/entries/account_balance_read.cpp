#include <memory>
#include <unordered_map>

struct Account {
  int balance = 10;
};

class Bank {
  std::unordered_map<int, std::unique_ptr<Account>> accounts_;

public:
  void open(int id) { accounts_[id] = std::make_unique<Account>(); }
  Account *find(int id) const {
    auto found = accounts_.find(id);
    return found == accounts_.end() ? nullptr : found->second.get();
  }
};

int balanceOf(int id, int customers) {
  Bank bank;
  for (int i = 0; i < customers; ++i)
    bank.open(i);
  Account *account = bank.find(id);
  return account ? account->balance : 0;
}
