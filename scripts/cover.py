"""Draw the README's picture: `python -m scripts.cover`."""

import matplotlib.pyplot as plt
import networkx as nx

import softcomm_lite as sc

from .tidy import BOOK

sc.plots.use_style()
figure, (left, middle, right) = plt.subplots(1, 3, figsize=(10, 3.3))

network = sc.soft_community_graph(
    1000, gamma=2.5, beta=2.5, initial_attractiveness=0.1, mean_degree=10, rng=3
)
sc.plots.disk(network, ax=left, labels=sc.gap_communities(network.theta))
left.set_title("Soft communities")

planted = sc.plant_communities(1, sizes=(80, 80), background=0.01, rng=1).sample(rng=1)
sc.plots.matrix(planted, sc.fit_community(planted), ax=middle).set_title("A hyperbolic community")

novel = nx.les_miserables_graph()
sc.plots.coverage(novel, sc.nested_factorization(novel, 5, rng=0), ax=right)
right.set_title("Five nested layers")
figure.savefig(BOOK / "site" / "cover.png", dpi=110)
