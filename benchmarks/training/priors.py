"""The signals that each of the rules' models reads, and which way each may count."""

from training.fitting import Prior
from training.networks import Shape

_SLOT = "same_clause same_sentence best_clause one_neighbour both_neighbours"
_CHATTY = "long stray reply_size unexplained"  # a long or reworded reply gives more false leads

PRIORS = {
    "credit": Prior(
        rising="""local_cover own_cover some_own_cover found_mass values_found own_clause denial_echoed
            stance_is_all implied_by_only other_words""",
        falling="""missing_mass values_missing denial_absent nothing_found stray
            strange_values evasive""",
        either="unexplained little_news brief",
    ),
    "astray": Prior(
        rising="borrowed evasive reply_size",
        falling="coverage best best_cover answer_mass closed",
        either="unaccounted long",
    ),
    "value": Prior(
        rising=f"{_SLOT} missing same_dimension missing_same_dimension displaced same_bound said_twice need",
        falling="""derived many_foreign spelt figure_asked known same_figure free_wanted
            free_given one in_condition""",
        either="fact_cover in_words",
    ),
    "bound": Prior(rising=f"{_SLOT} fact_cover", falling=_CHATTY),
    "swap": Prior(
        rising="crossed both_crossed fact_cover need",
        falling=f"{_CHATTY} straight both_straight one_sided one_sided_crossed repeated words",
        either="one_statement one_clause",
    ),
    "polarity": Prior(
        rising="""affinity opposed_affinity head_in_place axis_flipped affirms mutual no_denial_left
            no_denial_wanted never_so never_denied only_lost other_order cost""",
        falling=f"{_CHATTY} kept axis_kept new_head courtesy advice",
        either="precision denial_lost fact_cover also demanded opening",
    ),
    "stance": Prior(
        rising="both_outright given_outright affinity yes_given",
        falling="reply_size mixed_reference denial_kept",
        either="wanted_outright conditional fact_cover",
    ),
    "word": Prior(
        rising=f"{_SLOT} foreign missing news rival_weight need", falling=_CHATTY, either="fact_cover"
    ),
    "sure_pass": Prior(rising="coverage", falling="suspicion invention omission astray borrowed reply_size"),
    "sure_shortfall": Prior(
        rising="omission astray other_entry evasive bare_list suspicion",
        either="on_topic unexplained long brief",
    ),
    "sure_contradiction": Prior(
        rising="suspicion beyond_doubt on_topic",
        falling="reply_size long",
        either="value bound polarity stance",
    ),
}

SHAPES = {
    "importance": Shape(decay=1e-3),
    "invention": Shape(hidden=24, decay=2e-4, steps=3000),
    "omission": Shape(
        """need need_share weight credit cover local_cover own_cover missing_mass values_missing affinity
        own_clause parallel list_cut denial denial_absent conditional cover_before cover_after coverage best
        best_cover needed_cover overall on_topic unexplained unaccounted borrowed brief long narrow closed
        says_only figure_asked""",
        decay=5e-4,
    ),
}

# Taken off a model's log-odds: to accuse a right reply costs more than to miss a fault, and replies that
# lack something are rarer in the rows than their harm warrants.
CAUTION = {"value": 0.2, "word": 0.4, "polarity": 0.1, "invention": 0.3, "omission": -0.2, "astray": -0.3}
