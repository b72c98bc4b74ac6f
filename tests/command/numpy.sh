#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"
python=/usr/bin/python3
needs $python -c 'import numpy'

$python - <<'END' || fail "NumPy could not write the arrays"
import numpy as np
states = np.random.default_rng(1).integers(0, 3, (2, 3, 4, 5))
states[0, 0, 0, :] = states[..., 0] = 0
np.save('plain.npy', states)
np.save('fortran.npy', np.asfortranarray(states.astype('>i2')))
np.save('floats.npy', states.astype('float32'))
np.save('bools.npy', states[1, 1] > 0)
np.save('line.npy', states.ravel()[:42])
np.save('halves.npy', states / 2)
np.save('negative.npy', -states)
np.save('words.npy', np.array(['a']))
np.save('scalar.npy', np.array(1))
END

for name in plain fortran floats; do
  topolife run $name.npy -t torus:5x4x3x2 -r B1/S2/C3 -o $name-out.npy || fail "$name.npy does not open"
done
gzip <bools.npy | topolife run - -t box:5x4 -o bools-out.npy
topolife run line.npy -t geodesic:2 -r /2/3 -o line-out.npy
topolife run glider -g 400 -o glider.npy
topolife run -t torus:2^7 --soup 1 -o seven.npy
echo '0 0' | topolife run - -g 1 -o nothing.npy

$python - <<'END' || fail "NumPy does not find the same cells"
import numpy as np
for name in 'plain', 'fortran', 'floats', 'bools', 'line':
    assert np.array_equal(np.load(name + '.npy'), np.load(name + '-out.npy')), name
assert np.load('glider.npy').tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
assert np.load('seven.npy').shape == (2,) * 7 and np.load('seven.npy').all()
assert np.load('nothing.npy').shape == (0, 0)
END

says 0 '"population":5,.*"topology":"infinite"' topolife run glider.npy -g 4 --json
says 1 'not a whole number from 0 to 255' topolife run halves.npy
says 1 'not a whole number from 0 to 255' topolife run negative.npy
says 1 'type is "<U1"' topolife run words.npy
says 1 'no axes' topolife run scalar.npy
says 1 'has 42 values, but the topology has 92' topolife run line.npy -t geodesic:3 -r /2/3
says 1 'cut short' bash -c 'head -c 200 plain.npy | topolife run -'
says 1 'cut short' bash -c 'head -c 20 plain.npy | topolife run -'
says 1 'several arrays' bash -c 'cat bools.npy bools.npy | topolife run -'
says 1 'holds a lattice' topolife run -t hyperbolic:7,3 --soup 0.5 --radius 1 -o far.npy
