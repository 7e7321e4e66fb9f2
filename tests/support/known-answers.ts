// SHA-256 of whole known-answer files. For 5.1 they are those of awslabs/bike-kem. For 5.2 they come from a
// separate Python model, which was spot-checked against a copy of the official files.
export const KAT_FILES = {
  '5.1': {
    1: 'b87120db2b3d9a5e03633d92e2a3e59a7a9ea51ff71342a85d4be02a5e057f93',
    3: '5595ca0cf2d56125ea22ad2ce2c90e72dddb4c32af63f2ba6887b75a47a71028',
    5: '8c3a6e9fae8134c8ffed9d5c06f6dbe24ee16d3b28f467dc907a251d0d13b386',
  },
  '5.2': {
    1: '44a2dfa61eef9121fbb17f1254a2e92c28f013e566908972840d749944f7f465',
    3: 'b4e20a841a486642ac02700d16fc4e56e8e6d640571978ba1c30707c0ec9b041',
    5: '8c4fa524a7d57ce14a548690c3c67d552d14e4babce2860175643d79f89dab8e',
  },
};
